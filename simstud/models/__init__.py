"""Language models behind one seam, LangChain's chat model."""
