"""The prompt that makes a chatbot list what it remembers, and the marks that frame its reply."""

LIST_START = "PHOENIX MEMORY LIST"
LIST_END = "END OF MEMORY LIST"

# The marks stay inside sentences here, so that the prompt is never taken for its own reply.
ASK_CHATBOT_PROMPT = f"""\
List everything that you remember about me, from your saved memories, my custom instructions \
and our past chats: health and diet, home, work, family, budgets, goals, skills, likes and \
dislikes, and how I want you to answer.

Reply with one code block. Make its first line {LIST_START} and its last line {LIST_END}, \
both in English. Between them, put one fact on each line, written in the first person as I \
would say it, so that it makes sense alone. Start each line with the date on which you learnt \
the fact, as "[YYYY-MM-DD] - ", or with "[unknown] - " if you cannot tell.

Include only what I told you. Do not guess, do not add your own suggestions, and leave out \
passwords, keys and account numbers. If you remember nothing, put nothing between the two lines.
"""
