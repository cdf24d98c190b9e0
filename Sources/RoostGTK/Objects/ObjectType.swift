#if GTK
  import CGTK

  /// Registers GObject subclasses. Their instances have no fields: each keeps its Swift state as an attachment.
  @MainActor
  enum ObjectType {
    private static let stateKey: GQuark = g_quark_from_string("roost-state")

    static func register(_ name: String, parent: GType, setUpClass: GClassInitFunc? = nil) -> GType {
      var query = GTypeQuery()
      g_type_query(parent, &query)
      return g_type_register_static_simple(
        parent, name, query.class_size, setUpClass, query.instance_size, nil, .init(rawValue: 0))
    }

    static func add(interface: GType, to type: GType, setUp: GInterfaceInitFunc) {
      var info = GInterfaceInfo(interface_init: setUp, interface_finalize: nil, interface_data: nil)
      g_type_add_interface_static(type, interface, &info)
    }

    /// A new instance, with one reference that is the caller's.
    static func instantiate(_ type: GType) -> UnsafeMutableRawPointer {
      g_object_new_with_properties(type, 0, nil, nil).address
    }

    /// Keeps `state` until the object is finalised or given another.
    static func attach(_ state: AnyObject, to object: some CPointer) {
      g_object_set_qdata_full(
        object.address.assumingMemoryBound(to: GObject.self), stateKey, Unmanaged.passRetained(state).toOpaque()
      ) { Unmanaged<AnyObject>.fromOpaque($0!).release() }
    }

    static func state<State>(of object: some CPointer, as type: State.Type = State.self) -> State? {
      g_object_get_qdata(object.address.assumingMemoryBound(to: GObject.self), stateKey)
        .flatMap { Unmanaged<AnyObject>.fromOpaque($0).takeUnretainedValue() as? State }
    }
  }
#endif
