"""From words in signing order to linked clauses with roles and tenses."""
