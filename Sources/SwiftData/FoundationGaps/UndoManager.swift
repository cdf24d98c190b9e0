#if !canImport(Darwin)
  import Foundation

  /// Records actions so that they can be undone and redone, as Foundation's does on Apple's platforms.
  ///
  /// Use it from one thread at a time.
  open class UndoManager: NSObject {
    private struct Action {
      /// Not retained, as in Foundation. An action whose target has gone does nothing.
      weak var target: AnyObject?
      let perform: (AnyObject) -> Void
    }

    private struct Group {
      var actions: [Action] = []
      var name: String = ""
      var isDiscardable: Bool = false
    }

    private var undoStack: [Group] = []
    private var redoStack: [Group] = []
    /// Nested groups undo as one, so their actions go into the outermost.
    private var openGroup: Group = Group()
    /// The number of the open group, if it opened by itself for an event.
    private var eventGroup: Int?
    private var disablings: Int = 0

    /// Changes whenever a group opens or closes, or an action is added or removed.
    private(set) var revision: Int = 0

    /// How many groups are open.
    open private(set) var groupingLevel: Int = 0
    /// Whether it is in the middle of undoing.
    open private(set) var isUndoing: Bool = false
    /// Whether it is in the middle of redoing.
    open private(set) var isRedoing: Bool = false
    /// Whether a group opens by itself with the first action. On the main queue it closes when the current block of
    /// work ends, and elsewhere at the next ``undo()``.
    open var groupsByEvent: Bool = true
    /// Has no effect: events are turns of the main queue.
    open var runLoopModes: [RunLoop.Mode] = [.default]

    /// The most groups to keep on each stack. Zero means no limit.
    open var levelsOfUndo: Int = 0 {
      didSet { dropOldGroups() }
    }

    public override init() {
      super.init()
    }

    // MARK: - Registering

    /// Adds an action that takes back a change. While undoing, it is added for redoing.
    open func registerUndo<Target: AnyObject>(withTarget target: Target, handler: @escaping (Target) -> Void) {
      guard isUndoRegistrationEnabled else { return }
      openEventGroup()
      let isAlone: Bool = groupingLevel == 0
      if isAlone { open() }
      if !isUndoing, !isRedoing { redoStack = [] }
      openGroup.actions.append(Action(target: target) { handler(unsafeDowncast($0, to: Target.self)) })
      revision += 1
      if isAlone { endUndoGrouping() }
    }

    /// Whether actions are being recorded.
    open var isUndoRegistrationEnabled: Bool { disablings == 0 }

    /// Stops recording until a matching call to ``enableUndoRegistration()``.
    open func disableUndoRegistration() {
      disablings += 1
    }

    /// Balances a call to ``disableUndoRegistration()``.
    open func enableUndoRegistration() {
      precondition(disablings > 0, "enableUndoRegistration() needs an earlier disableUndoRegistration().")
      disablings -= 1
    }

    /// Forgets all actions, closes all groups, and enables recording.
    open func removeAllActions() {
      (undoStack, redoStack, openGroup, disablings) = ([], [], Group(), 0)
      if !isUndoing, !isRedoing { (groupingLevel, eventGroup) = (0, nil) }
      revision += 1
    }

    /// Forgets the actions of one target.
    open func removeAllActions(withTarget target: Any) {
      func cleared(_ group: Group) -> Group {
        var group: Group = group
        group.actions.removeAll { $0.target == nil || $0.target === target as AnyObject }
        return group
      }
      undoStack = undoStack.map(cleared).filter { !$0.actions.isEmpty }
      redoStack = redoStack.map(cleared).filter { !$0.actions.isEmpty }
      openGroup = cleared(openGroup)
      revision += 1
    }

    // MARK: - Grouping

    /// Opens a group, whose actions undo together.
    open func beginUndoGrouping() {
      openEventGroup()
      open()
    }

    /// Closes the innermost group. One without actions leaves nothing to undo.
    open func endUndoGrouping() {
      precondition(groupingLevel > 0, "endUndoGrouping() needs an earlier beginUndoGrouping().")
      post(.NSUndoManagerWillCloseUndoGroup)
      groupingLevel -= 1
      revision += 1
      if groupingLevel == 0 {
        if !openGroup.actions.isEmpty, isUndoing { redoStack.append(openGroup) }
        if !openGroup.actions.isEmpty, !isUndoing { undoStack.append(openGroup) }
        (openGroup, eventGroup) = (Group(), nil)
        dropOldGroups()
      }
      post(.NSUndoManagerDidCloseUndoGroup)
    }

    private func open() {
      groupingLevel += 1
      revision += 1
      post(.NSUndoManagerDidOpenUndoGroup)
    }

    private func openEventGroup() {
      guard groupsByEvent, groupingLevel == 0 else { return }
      open()
      let number: Int = revision
      eventGroup = number
      if MainQueue.isCurrent { closeLater(eventGroup: number) }
    }

    private func closeLater(eventGroup number: Int) {
      let manager = Unchecked<UndoManager>(self)
      DispatchQueue.main.async {
        guard manager.value.eventGroup == number else { return }
        // A group that the program has left open outlasts the event, and takes the event's place.
        if manager.value.groupingLevel == 1 { return manager.value.endUndoGrouping() }
        (manager.value.eventGroup, manager.value.groupingLevel) = (nil, manager.value.groupingLevel - 1)
      }
    }

    private func dropOldGroups() {
      guard levelsOfUndo > 0 else { return }
      (undoStack, redoStack) = (undoStack.suffix(levelsOfUndo), redoStack.suffix(levelsOfUndo))
    }

    // MARK: - Undoing and redoing

    /// Whether there is anything to undo.
    open var canUndo: Bool { undoCount > 0 }
    /// Whether there is anything to redo.
    open var canRedo: Bool { !redoStack.isEmpty }
    /// How many groups there are to undo.
    open var undoCount: Int { undoStack.count + (hasOpenActions ? 1 : 0) }
    /// How many groups there are to redo.
    open var redoCount: Int { redoStack.count }

    /// Closes the outermost group if it is open, and undoes the last one.
    open func undo() {
      if groupingLevel == 1 { endUndoGrouping() }
      undoNestedGroup()
    }

    /// Undoes the last group. None may be open, other than the event's.
    open func undoNestedGroup() {
      if groupingLevel == 1, eventGroup != nil { endUndoGrouping() }
      precondition(groupingLevel == 0, "Close every undo group before undoing.")
      guard let group = undoStack.popLast() else { return }
      post(.NSUndoManagerWillUndoChange)
      isUndoing = true
      perform(group)
      isUndoing = false
      post(.NSUndoManagerDidUndoChange)
    }

    /// Redoes the last group that was undone.
    open func redo() {
      if groupingLevel == 1 { endUndoGrouping() }
      precondition(groupingLevel == 0, "Close every undo group before redoing.")
      guard let group = redoStack.popLast() else { return }
      post(.NSUndoManagerWillRedoChange)
      isRedoing = true
      perform(group)
      isRedoing = false
      post(.NSUndoManagerDidRedoChange)
    }

    private func perform(_ group: Group) {
      open()
      (openGroup.name, openGroup.isDiscardable) = (group.name, group.isDiscardable)
      for action in group.actions.reversed() { action.target.map(action.perform) }
      endUndoGrouping()
    }

    private var hasOpenActions: Bool { !isUndoing && !openGroup.actions.isEmpty }

    private func post(_ name: Notification.Name) {
      NotificationCenter.default.postFromAnyQueue(name: name, object: self)
    }

    // MARK: - Names

    /// Names the open group or, if none is open, the last one.
    open func setActionName(_ actionName: String) {
      editCurrentGroup { $0.name = actionName }
    }

    /// Says whether the open group, or the last one, may be lost without harm.
    open func setActionIsDiscardable(_ discardable: Bool) {
      editCurrentGroup { $0.isDiscardable = discardable }
    }

    /// The name of the group that ``undo()`` would undo.
    open var undoActionName: String { nextToUndo?.name ?? "" }
    /// The name of the group that ``redo()`` would redo.
    open var redoActionName: String { redoStack.last?.name ?? "" }
    /// Whether the group that ``undo()`` would undo may be lost without harm.
    open var undoActionIsDiscardable: Bool { nextToUndo?.isDiscardable ?? false }
    /// Whether the group that ``redo()`` would redo may be lost without harm.
    open var redoActionIsDiscardable: Bool { redoStack.last?.isDiscardable ?? false }
    /// A title for a menu's Undo command.
    open var undoMenuItemTitle: String { undoMenuTitle(forUndoActionName: undoActionName) }
    /// A title for a menu's Redo command.
    open var redoMenuItemTitle: String { redoMenuTitle(forUndoActionName: redoActionName) }

    /// "Undo", followed by the name.
    open func undoMenuTitle(forUndoActionName actionName: String) -> String {
      actionName.isEmpty ? "Undo" : "Undo \(actionName)"
    }

    /// "Redo", followed by the name.
    open func redoMenuTitle(forUndoActionName actionName: String) -> String {
      actionName.isEmpty ? "Redo" : "Redo \(actionName)"
    }

    private var nextToUndo: Group? { hasOpenActions ? openGroup : undoStack.last }

    private func editCurrentGroup(_ edit: (inout Group) -> Void) {
      openEventGroup()
      if groupingLevel > 0 { edit(&openGroup) } else if !undoStack.isEmpty { edit(&undoStack[undoStack.count - 1]) }
    }
  }

  // swift-format-ignore: AlwaysUseLowerCamelCase
  /// What an ``UndoManager`` posts, with itself as the object.
  extension Notification.Name {
    /// A group has been opened.
    public static let NSUndoManagerDidOpenUndoGroup: Self = Self("NSUndoManagerDidOpenUndoGroupNotification")
    /// A group is about to be closed.
    public static let NSUndoManagerWillCloseUndoGroup: Self = Self("NSUndoManagerWillCloseUndoGroupNotification")
    /// A group has been closed.
    public static let NSUndoManagerDidCloseUndoGroup: Self = Self("NSUndoManagerDidCloseUndoGroupNotification")
    /// A group is about to be undone.
    public static let NSUndoManagerWillUndoChange: Self = Self("NSUndoManagerWillUndoChangeNotification")
    /// A group has been undone.
    public static let NSUndoManagerDidUndoChange: Self = Self("NSUndoManagerDidUndoChangeNotification")
    /// A group is about to be redone.
    public static let NSUndoManagerWillRedoChange: Self = Self("NSUndoManagerWillRedoChangeNotification")
    /// A group has been redone.
    public static let NSUndoManagerDidRedoChange: Self = Self("NSUndoManagerDidRedoChangeNotification")
  }
#endif
