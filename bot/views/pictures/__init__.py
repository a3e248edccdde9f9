"""The two pictures of a patient card. Both may be drawn from several threads at once."""

from bot.views.pictures.blood import blood_chart
from bot.views.pictures.body import body_diagram
from bot.views.pictures.canvas import Picture

__all__ = ["Picture", "blood_chart", "body_diagram"]
