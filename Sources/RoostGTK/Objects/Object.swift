#if GTK
  import CGTK

  /// One reference to a GObject, given up when this wrapper is released.
  @MainActor
  class Object {
    nonisolated(unsafe) let raw: UnsafeMutableRawPointer
    private var connections: [gulong] = []

    /// Takes over the reference that a constructor returned, be it a full or a floating one.
    init(taking pointer: some CPointer) {
      raw = pointer.address
      if g_object_is_floating(raw) != 0 { g_object_ref_sink(raw) }
    }

    /// Adds a reference to an object that something else owns.
    init(sharing pointer: some CPointer) {
      raw = g_object_ref(pointer.address)
    }

    /// The object may live on in GTK, but no signal reaches Swift through this wrapper again.
    deinit {
      // Disposing of an object, as closing a window does, has disconnected its handlers already.
      for id in connections where g_signal_handler_is_connected(raw, id) != 0 { g_signal_handler_disconnect(raw, id) }
      g_object_unref(raw)
    }

    /// The object as one of the types whose layout GTK keeps private.
    var opaque: OpaquePointer { OpaquePointer(raw) }

    /// The object as one of the types whose layout is public. The caller vouches that it is one.
    func cast<Instance>() -> UnsafeMutablePointer<Instance> {
      raw.assumingMemoryBound(to: Instance.self)
    }

    /// Connects a C function whose last parameter is `handler`, which lives for as long as the connection does.
    func connect<Callback, Handler>(_ signal: String, _ callback: Callback, _ handler: Handler) {
      let data: UnsafeMutableRawPointer = Boxed(handler).retained()
      let release: GClosureNotify = { data, _ in Unmanaged<AnyObject>.fromOpaque(data!).release() }
      connections.append(
        g_signal_connect_data(
          raw, signal, unsafeBitCast(callback, to: GCallback.self), data, release, .init(rawValue: 0)))
    }
  }

  /// The forms in which Swift imports a pointer to a GObject.
  protocol CPointer {
    var address: UnsafeMutableRawPointer { get }
  }

  extension OpaquePointer: CPointer {
    var address: UnsafeMutableRawPointer { UnsafeMutableRawPointer(self) }
  }

  extension UnsafeMutablePointer: CPointer {
    var address: UnsafeMutableRawPointer { UnsafeMutableRawPointer(self) }
  }

  extension UnsafeMutableRawPointer: CPointer {
    var address: UnsafeMutableRawPointer { self }
  }

  /// GTK's constructors are imported as returning optionals, though they end the process rather than return nil.
  extension Optional: CPointer where Wrapped: CPointer {
    var address: UnsafeMutableRawPointer { self!.address }
  }

  /// Carries a Swift value through a C callback's user data.
  final class Boxed<Value> {
    let value: Value

    init(_ value: Value) {
      self.value = value
    }

    func retained() -> UnsafeMutableRawPointer {
      Unmanaged.passRetained(self).toOpaque()
    }

    static func value(at data: UnsafeMutableRawPointer?) -> Value {
      Unmanaged<Boxed>.fromOpaque(data!).takeUnretainedValue().value
    }
  }

  extension Bool {
    var gboolean: gboolean { self ? 1 : 0 }
  }
#endif
