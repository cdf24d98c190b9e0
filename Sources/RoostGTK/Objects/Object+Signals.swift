#if GTK
  import CGTK

  // One method for each C signature that a signal in use has. Handlers run on the main thread, as all of GTK does.
  extension Object {
    func on(_ signal: String, _ handler: @escaping () -> Void) {
      let callback: @convention(c) (gpointer?, gpointer?) -> Void = { Boxed<() -> Void>.value(at: $1)() }
      connect(signal, callback, handler)
    }

    /// For a signal whose handler says whether it has dealt with the event.
    func onRequest(_ signal: String, _ handler: @escaping () -> Bool) {
      let callback: @convention(c) (gpointer?, gpointer?) -> gboolean = { Boxed<() -> Bool>.value(at: $1)().gboolean }
      connect(signal, callback, handler)
    }

    /// For a signal with one parameter that is a pointer.
    func on(_ signal: String, pointer handler: @escaping (OpaquePointer?) -> Void) {
      let callback: @convention(c) (gpointer?, OpaquePointer?, gpointer?) -> Void = {
        Boxed<(OpaquePointer?) -> Void>.value(at: $2)($1)
      }
      connect(signal, callback, handler)
    }

    /// For a signal with one parameter that is an integer.
    func on(_ signal: String, number handler: @escaping (Int32) -> Void) {
      let callback: @convention(c) (gpointer?, Int32, gpointer?) -> Void = { Boxed<(Int32) -> Void>.value(at: $2)($1) }
      connect(signal, callback, handler)
    }

    /// For a signal whose parameters are two coordinates.
    func on(_ signal: String, point handler: @escaping (Double, Double) -> Void) {
      let callback: @convention(c) (gpointer?, Double, Double, gpointer?) -> Void = {
        Boxed<(Double, Double) -> Void>.value(at: $3)($1, $2)
      }
      connect(signal, callback, handler)
    }

    func onChange(of property: String, _ handler: @escaping () -> Void) {
      on("notify::\(property)", pointer: { _ in handler() })
    }
  }
#endif
