repo:
  namespace: libeos
  api: v2.0
