"""A folder for each thing that the GM sees.

Each `__init__.py` is its panel's front door: its title, place and shortcut, and what others may ask of it. It imports
the panel itself only when that is first needed, which keeps launch quick.
"""
