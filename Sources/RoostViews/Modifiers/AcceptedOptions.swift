import Foundation

/// The size of the title in an iPhone's navigation bar.
public enum NavigationBarItem {
  /// Whether the title is large.
  public enum TitleDisplayMode: Sendable {
    case automatic, inline, large
  }
}

/// The size of the title in a toolbar.
public struct ToolbarTitleDisplayMode: Hashable, Sendable {
  private let name: String

  public static let automatic: Self = Self(name: "automatic")
  public static let inline: Self = Self(name: "inline")
  public static let inlineLarge: Self = Self(name: "inlineLarge")
  public static let large: Self = Self(name: "large")
}

/// A height at which an iPhone's sheet rests.
public struct PresentationDetent: Hashable, Sendable {
  private let name: String

  public static let medium: Self = Self(name: "medium")
  public static let large: Self = Self(name: "large")

  public static func fraction(_ fraction: CGFloat) -> Self { Self(name: "fraction \(fraction)") }
  public static func height(_ height: CGFloat) -> Self { Self(name: "height \(height)") }
}

/// A layout of the keyboard on a screen.
public enum UIKeyboardType: Sendable {
  case `default`, asciiCapable, numbersAndPunctuation, numberPad, phonePad, emailAddress, decimalPad, webSearch
  case namePhonePad, twitter, asciiCapableNumberPad
  // swift-format-ignore: AlwaysUseLowerCamelCase
  case URL
}

/// Which letters the keyboard on a screen makes capitals.
public struct TextInputAutocapitalization: Hashable, Sendable {
  private let name: String

  public static let never: Self = Self(name: "never")
  public static let words: Self = Self(name: "words")
  public static let sentences: Self = Self(name: "sentences")
  public static let characters: Self = Self(name: "characters")
}

/// The title of the Return key on a screen.
public struct SubmitLabel: Hashable, Sendable {
  private let name: String

  public static let done: Self = Self(name: "done")
  public static let go: Self = Self(name: "go")
  public static let send: Self = Self(name: "send")
  public static let join: Self = Self(name: "join")
  public static let route: Self = Self(name: "route")
  public static let search: Self = Self(name: "search")
  public static let `return`: Self = Self(name: "return")
  public static let next: Self = Self(name: "next")
  public static let `continue`: Self = Self(name: "continue")
}

/// The size of a control.
public enum ControlSize: Sendable {
  case mini, small, regular, large, extraLarge
}

/// How content fits its frame.
public enum ContentMode: Sendable {
  case fit, fill
}

/// How the layers of a symbol are coloured.
public struct SymbolRenderingMode: Hashable, Sendable {
  private let name: String

  public static let monochrome: Self = Self(name: "monochrome")
  public static let multicolor: Self = Self(name: "multicolor")
  public static let hierarchical: Self = Self(name: "hierarchical")
  public static let palette: Self = Self(name: "palette")
}

/// What a field is for, so that a keyboard on a screen can offer it.
public struct UITextContentType: Hashable, Sendable {
  private let name: String

  public static let name: Self = Self(name: "name")
  public static let givenName: Self = Self(name: "givenName")
  public static let familyName: Self = Self(name: "familyName")
  public static let username: Self = Self(name: "username")
  public static let password: Self = Self(name: "password")
  public static let newPassword: Self = Self(name: "newPassword")
  public static let emailAddress: Self = Self(name: "emailAddress")
  public static let telephoneNumber: Self = Self(name: "telephoneNumber")
  public static let location: Self = Self(name: "location")
  public static let nickname: Self = Self(name: "nickname")
  public static let middleName: Self = Self(name: "middleName")
  public static let organizationName: Self = Self(name: "organizationName")
  public static let jobTitle: Self = Self(name: "jobTitle")
  public static let fullStreetAddress: Self = Self(name: "fullStreetAddress")
  public static let streetAddressLine1: Self = Self(name: "streetAddressLine1")
  public static let streetAddressLine2: Self = Self(name: "streetAddressLine2")
  public static let addressCity: Self = Self(name: "addressCity")
  public static let addressState: Self = Self(name: "addressState")
  public static let postalCode: Self = Self(name: "postalCode")
  public static let countryName: Self = Self(name: "countryName")
  public static let creditCardNumber: Self = Self(name: "creditCardNumber")
  public static let oneTimeCode: Self = Self(name: "oneTimeCode")
  // swift-format-ignore: AlwaysUseLowerCamelCase
  public static let URL: Self = Self(name: "URL")
}

/// The shape of a button's border.
public struct ButtonBorderShape: Hashable, Sendable {
  private let name: String

  public static let automatic: Self = Self(name: "automatic")
  public static let capsule: Self = Self(name: "capsule")
  public static let circle: Self = Self(name: "circle")
  public static let roundedRectangle: Self = Self(name: "roundedRectangle")

  public static func roundedRectangle(radius: CGFloat) -> Self { .roundedRectangle }
}

/// How much a section's header stands out.
public enum Prominence: Sendable {
  case standard, increased
}

/// How a text changes.
public struct ContentTransition: Sendable {
  public static let identity: Self = Self()
  public static let opacity: Self = Self()
  public static let interpolate: Self = Self()

  public static let symbolEffect: Self = Self()

  public static func numericText(countsDown: Bool = false) -> Self { .identity }
  public static func numericText(value: Double) -> Self { .identity }
  public static func symbolEffect(_ effect: SymbolEffect, options: SymbolEffectOptions = .default) -> Self { .identity }
}

/// What covers part of a screen.
public struct SafeAreaRegions: OptionSet, Sendable {
  public let rawValue: UInt

  public init(rawValue: UInt) {
    self.rawValue = rawValue
  }

  public static let container: Self = Self(rawValue: 1)
  public static let keyboard: Self = Self(rawValue: 2)
  public static let all: Self = Self(rawValue: .max)
}

/// Whether scroll bars are shown.
public struct ScrollIndicatorVisibility: Hashable, Sendable {
  private let name: String

  public static let automatic: Self = Self(name: "automatic")
  public static let visible: Self = Self(name: "visible")
  public static let hidden: Self = Self(name: "hidden")
  public static let never: Self = Self(name: "never")
}

/// Whether scrolling puts away the keyboard on a screen.
public struct ScrollDismissesKeyboardMode: Hashable, Sendable {
  private let name: String

  public static let automatic: Self = Self(name: "automatic")
  public static let immediately: Self = Self(name: "immediately")
  public static let interactively: Self = Self(name: "interactively")
  public static let never: Self = Self(name: "never")
}

/// What the margins of a scroll view apply to.
public struct ContentMarginPlacement: Sendable {
  public static let automatic: Self = Self()
  public static let scrollContent: Self = Self()
  public static let scrollIndicators: Self = Self()
}
