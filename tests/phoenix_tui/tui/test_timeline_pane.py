async def test_any_change_is_undone_and_any_point_restored(app, phoenix):
    swim = phoenix.add("I swim")
    phoenix.add("I keep bees")
    phoenix.edit(swim.id, text="I swim daily")
    async with app("7") as me:
        assert me.sees("by python") and me.sees("I swim → I swim daily")
        await me.press("j", "u")
        assert [card.text for card in phoenix.cards()] == ["I swim daily"]
        assert me.sees("undone · python")
        await me.press("end", "R", "y")
        assert [card.text for card in phoenix.cards()] == ["I swim"]
        await me.press("u")
        assert [card.text for card in phoenix.cards()] == ["I swim daily"]
        await me.press("end", "enter")
        assert me.app.pane.rows.current.id == swim.id
