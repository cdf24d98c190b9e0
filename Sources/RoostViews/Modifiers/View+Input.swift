/// What an `onSubmit` action answers to.
public struct SubmitTriggers: OptionSet, Sendable {
  public let rawValue: Int

  public init(rawValue: Int) {
    self.rawValue = rawValue
  }

  public static let text: Self = Self(rawValue: 1)
  public static let search: Self = Self(rawValue: 2)
}

/// The keys that are held for a shortcut. Command is Ctrl here, and Option is Alt.
public struct EventModifiers: OptionSet, Sendable {
  public let rawValue: Int

  public init(rawValue: Int) {
    self.rawValue = rawValue
  }

  public static let shift: Self = Self(rawValue: 2)
  public static let control: Self = Self(rawValue: 4)
  public static let option: Self = Self(rawValue: 8)
  public static let command: Self = Self(rawValue: 16)
}

/// The key of a shortcut.
public struct KeyEquivalent: Hashable, Sendable, ExpressibleByExtendedGraphemeClusterLiteral {
  public var character: Character

  public init(_ character: Character) {
    self.character = character
  }

  public init(extendedGraphemeClusterLiteral character: Character) {
    self.character = character
  }

  public static let `return`: Self = "\r"
  public static let tab: Self = "\t"
  public static let space: Self = " "
  public static let escape: Self = "\u{1B}"
  public static let delete: Self = "\u{8}"
  public static let upArrow: Self = "\u{F700}"
  public static let downArrow: Self = "\u{F701}"
  public static let leftArrow: Self = "\u{F702}"
  public static let rightArrow: Self = "\u{F703}"
}

/// Keys that press a button.
public struct KeyboardShortcut: Equatable, Sendable {
  public var key: KeyEquivalent
  public var modifiers: EventModifiers

  public init(_ key: KeyEquivalent, modifiers: EventModifiers = .command) {
    self.key = key
    self.modifiers = modifiers
  }

  public static let defaultAction: Self = Self(.return, modifiers: [])
  public static let cancelAction: Self = Self(.escape, modifiers: [])
}

extension View {
  /// Keeps the controls within the view from taking input.
  public func disabled(_ disabled: Bool) -> some View {
    changingEnvironment { if disabled { $0.isEnabled = false } }
  }

  /// If false, lets clicks go through the view, to whatever lies behind it.
  public func allowsHitTesting(_ enabled: Bool) -> some View { effect(.hitTesting(enabled)) }

  /// Runs an action when Return is pressed in a field within the view.
  public func onSubmit(of triggers: SubmitTriggers = .text, _ action: @escaping () -> Void) -> some View {
    func chained(_ outer: (() -> Void)?) -> () -> Void {
      {
        action()
        outer?()
      }
    }
    return changingEnvironment { environment in
      if triggers.contains(.text) { environment.actions.submitText = chained(environment.actions.submitText) }
      if triggers.contains(.search) { environment.actions.submitSearch = chained(environment.actions.submitSearch) }
    }
  }

  /// Gives the button in the view a shortcut.
  public func keyboardShortcut(_ shortcut: KeyboardShortcut?) -> some View {
    let resolved: Widget.Shortcut? = shortcut.map {
      Widget.Shortcut(
        key: $0.key.character, control: !$0.modifiers.isDisjoint(with: [.command, .control]),
        shift: $0.modifiers.contains(.shift), alt: $0.modifiers.contains(.option))
    }
    return changingEnvironment { $0.actions.shortcut = resolved }
  }

  /// Gives the button in the view a shortcut of a key and its modifiers.
  public func keyboardShortcut(_ key: KeyEquivalent, modifiers: EventModifiers = .command) -> some View {
    keyboardShortcut(KeyboardShortcut(key, modifiers: modifiers))
  }

  /// Names the view for screen readers.
  public func accessibilityLabel(_ label: Text) -> some View { effect(.accessibilityLabel(label.string)) }

  public func accessibilityLabel(_ titleKey: LocalizedStringKey) -> some View { accessibilityLabel(Text(titleKey)) }

  @_disfavoredOverload
  public func accessibilityLabel(_ title: some StringProtocol) -> some View { accessibilityLabel(Text(title)) }

  /// Names the view for tests.
  public func accessibilityIdentifier(_ identifier: String) -> some View {
    effect(.accessibilityIdentifier(identifier))
  }

  /// Gives the view a tooltip.
  public func help(_ text: Text) -> some View { effect(.help(text.string)) }

  public func help(_ titleKey: LocalizedStringKey) -> some View { help(Text(titleKey)) }

  @_disfavoredOverload
  public func help(_ title: some StringProtocol) -> some View { help(Text(title)) }
}
