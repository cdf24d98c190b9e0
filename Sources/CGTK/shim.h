// The oldest GTK that Roost works with. Naming it keeps later deprecations from becoming warnings.
#define GDK_VERSION_MIN_REQUIRED GDK_VERSION_4_6

#include <glib-unix.h>
#include <gtk/gtk.h>

// Swift cannot call variadic C functions. These stand in for the few that have no other form.

static inline GtkWidget *roost_widget_new(GType type, GtkAccessibleRole role) {
  return g_object_new(type, "accessible-role", role, NULL);
}

static inline void roost_widget_describe(GtkWidget *widget, GtkAccessibleProperty property, const char *text) {
  if (text) {
    gtk_accessible_update_property(GTK_ACCESSIBLE(widget), property, text, -1);
  } else {
    gtk_accessible_reset_property(GTK_ACCESSIBLE(widget), property);
  }
}

static inline void roost_widget_set_state(GtkWidget *widget, GtkAccessibleState state, gboolean value) {
  gtk_accessible_update_state(GTK_ACCESSIBLE(widget), state, value, -1);
}

// libdispatch exports these for Core Foundation's run loop, and declares them in no installed header.
int _dispatch_get_main_queue_handle_4CF(void);
void _dispatch_main_queue_callback_4CF(void *message);
