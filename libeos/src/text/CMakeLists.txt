target_sources(eos_objects PRIVATE encoding.c lines.c number.c scan.c span.c)
