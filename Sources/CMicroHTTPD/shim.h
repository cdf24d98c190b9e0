#include <microhttpd.h>
#include <sys/socket.h>

// Swift cannot call a variadic function. Without a certificate, the daemon speaks plain HTTP.
static inline struct MHD_Daemon *roost_mhd_start(int socket, unsigned connections, unsigned idleSeconds,
    const char *certificate, const char *key, MHD_AccessHandlerCallback handler, MHD_RequestCompletedCallback completed,
    MHD_NotifyConnectionCallback notify, void *context) {
  struct MHD_OptionItem tls[] = {
    {certificate ? MHD_OPTION_HTTPS_MEM_CERT : MHD_OPTION_END, 0, (void *)certificate},
    {MHD_OPTION_HTTPS_MEM_KEY, 0, (void *)key},
    {MHD_OPTION_HTTPS_PRIORITIES, 0, (void *)"NORMAL:-VERS-TLS1.0:-VERS-TLS1.1"},
    {MHD_OPTION_END, 0, 0},
  };
  unsigned flags = MHD_USE_EPOLL_INTERNAL_THREAD | MHD_ALLOW_SUSPEND_RESUME | (certificate ? MHD_USE_TLS : 0);
  return MHD_start_daemon(flags, 0, 0, 0, handler, context, MHD_OPTION_LISTEN_SOCKET, socket,
      MHD_OPTION_CONNECTION_LIMIT, connections, MHD_OPTION_CONNECTION_TIMEOUT, idleSeconds, MHD_OPTION_NOTIFY_COMPLETED,
      completed, context, MHD_OPTION_NOTIFY_CONNECTION, notify, context, MHD_OPTION_ARRAY, tls, MHD_OPTION_END);
}

// The daemon then finds the connection closed, and lets go of it.
static inline void roost_mhd_cut(struct MHD_Connection *connection) {
  shutdown(MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd, SHUT_RDWR);
}

// Swift's names for the library's enums differ between its versions.
static const enum MHD_Result roost_mhd_yes = MHD_YES;
static const enum MHD_Result roost_mhd_no = MHD_NO;
static const enum MHD_ConnectionNotificationCode roost_mhd_opened = MHD_CONNECTION_NOTIFY_STARTED;

static inline const char *roost_mhd_header(struct MHD_Connection *connection, const char *name) {
  return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static inline const char *roost_mhd_argument(struct MHD_Connection *connection, const char *name) {
  return MHD_lookup_connection_value(connection, MHD_GET_ARGUMENT_KIND, name);
}

static inline struct MHD_Response *roost_mhd_response(const void *bytes, size_t count) {
  return MHD_create_response_from_buffer(count, (void *)bytes, MHD_RESPMEM_MUST_COPY);
}
