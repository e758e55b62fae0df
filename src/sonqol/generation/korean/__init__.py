"""Korean by rule, and the validator of an LLM's Korean. `backend.BACKEND` is the entry point."""
