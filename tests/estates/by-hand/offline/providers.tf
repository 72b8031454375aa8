# The providers of this estate need no configuration and no server.
