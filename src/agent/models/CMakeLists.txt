# The providers' APIs, their rate limits, and scripted models.
target_sources(panecheck_engine_agent PRIVATE
  anthropic.cc back_off.cc entra.cc gemini.cc openai.cc providers.cc rate_limit.cc script.cc)
