"""The tool-calling assistant. langchain loads with the first request."""

from sonqol.agent.assistant import MAX_REQUEST, AgentUnavailableError, Answer, ask_assistant

__all__ = ["MAX_REQUEST", "AgentUnavailableError", "Answer", "ask_assistant"]
