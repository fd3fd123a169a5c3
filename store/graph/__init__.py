"""The Kùzu graph, in memory, and all of the project's Cypher."""
