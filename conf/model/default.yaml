# The fast context model. Its values are the defaults of dialectmt.nmt.settings.ModelSettings.
network: context
