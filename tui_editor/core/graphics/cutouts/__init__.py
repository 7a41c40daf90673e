"""A picture as cutouts, for a terminal that shows real pixels."""
