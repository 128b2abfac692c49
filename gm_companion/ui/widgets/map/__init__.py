"""The drawn map, which the GM's board and the players' display share."""
