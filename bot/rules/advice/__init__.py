"""Advice, found as the forecast is: by playing what could be done on copies, and comparing where it ends."""
