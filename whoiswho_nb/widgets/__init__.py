"""The explorers and the workbench. They show what the layers above compute, and add nothing."""

# The launcher sets this, so that a kernel knows how large an upload its server lets through.
UPLOAD_LIMIT_VARIABLE = "WHOISWHO_NB_UPLOAD_LIMIT"
