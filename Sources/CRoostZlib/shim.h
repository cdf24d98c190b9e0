#include <zlib.h>

/// Prepares for deflated data that has no header. Swift does not import the macro.
static inline int roost_start_raw_inflate(z_stream *stream) {
  return inflateInit2(stream, -MAX_WBITS);
}
