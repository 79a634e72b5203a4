/* The headers in this folder stand in for SWIFT's, and declare only what the adapter uses. */
