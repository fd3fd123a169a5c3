"""Which cards a prompt needs, and the pack that carries them."""
