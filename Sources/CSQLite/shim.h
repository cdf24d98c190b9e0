#include <fcntl.h>
#include <sqlite3.h>
#include <sys/syscall.h>
#include <sys/xattr.h>
#include <unistd.h>

// Swift imports neither compound macros nor variadic functions, so the few that Roost needs are restated here.

static const int ROOST_BUSY_SNAPSHOT = SQLITE_BUSY_SNAPSHOT;
static const int ROOST_CONSTRAINT_PRIMARYKEY = SQLITE_CONSTRAINT_PRIMARYKEY;
static const int ROOST_CONSTRAINT_ROWID = SQLITE_CONSTRAINT_ROWID;
static const int ROOST_CONSTRAINT_UNIQUE = SQLITE_CONSTRAINT_UNIQUE;
static const int ROOST_IOERR_NOMEM = SQLITE_IOERR_NOMEM;
static const int ROOST_IOERR_SHORT_READ = SQLITE_IOERR_SHORT_READ;
static const int ROOST_READONLY_DBMOVED = SQLITE_READONLY_DBMOVED;
static const int ROOST_READONLY_DIRECTORY = SQLITE_READONLY_DIRECTORY;

/// Sets one of the on-or-off options of `sqlite3_db_config`.
static inline int roost_set_option(sqlite3 *database, int option, int is_on) {
  return sqlite3_db_config(database, option, is_on, (int *)0);
}

static inline void roost_result_copied_text(sqlite3_context *context, const void *bytes, sqlite3_uint64 count) {
  // A null pointer would give NULL, not empty text.
  sqlite3_result_text64(context, count ? (const char *)bytes : "", count, SQLITE_TRANSIENT, SQLITE_UTF8);
}

static inline void roost_result_copied_blob(sqlite3_context *context, const void *bytes, sqlite3_uint64 count) {
  sqlite3_result_blob64(context, count ? bytes : "", count, SQLITE_TRANSIENT);
}

/// When a file was made, in nanoseconds, or zero if its file system does not say. Swift's Glibc module lacks `statx`.
static inline long long roost_birth_time(const char *path) {
  // The kernel's `struct statx`, in which the mask comes first and the time of birth at byte 80.
  struct { unsigned mask; char skipped[76]; long long seconds; unsigned nanoseconds; char rest[164]; } status = {0};
  const unsigned birth = 0x800;
  if (syscall(SYS_statx, AT_FDCWD, path, 0, birth, &status) != 0 || !(status.mask & birth)) return 0;
  return status.seconds * 1000000000 + status.nanoseconds;
}
