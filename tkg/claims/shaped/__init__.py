"""Questions, answers and statements about events and figures."""
