/// Where a search field goes. It is always in the page's bar.
public struct SearchFieldPlacement: Sendable {
  /// When an iPhone shows the field.
  public struct NavigationBarDrawerDisplayMode: Hashable, Sendable {
    private let name: String

    public static let automatic: Self = Self(name: "automatic")
    public static let always: Self = Self(name: "always")
  }

  public static let automatic: Self = Self()
  public static let toolbar: Self = Self()
  public static let sidebar: Self = Self()
  public static let navigationBarDrawer: Self = Self()

  /// The same as any other placement.
  public static func navigationBarDrawer(displayMode: NavigationBarDrawerDisplayMode) -> Self { .automatic }
}

extension View {
  /// Adds a search field to the bar of the view's page.
  public func searchable(text: Binding<String>, placement: SearchFieldPlacement = .automatic, prompt: Text? = nil)
    -> some View
  {
    Searchable(content: self, text: text, prompt: prompt?.string ?? "Search")
  }

  public func searchable(
    text: Binding<String>, placement: SearchFieldPlacement = .automatic, prompt titleKey: LocalizedStringKey
  )
    -> some View
  {
    searchable(text: text, prompt: Text(titleKey))
  }

  @_disfavoredOverload
  public func searchable(
    text: Binding<String>, placement: SearchFieldPlacement = .automatic, prompt title: some StringProtocol
  )
    -> some View
  {
    searchable(text: text, prompt: Text(title))
  }

  /// The same. The field is always there, so the flag is set while it has any text, and clearing it empties the field.
  public func searchable(
    text: Binding<String>, isPresented: Binding<Bool>, placement: SearchFieldPlacement = .automatic,
    prompt titleKey: LocalizedStringKey = "Search"
  ) -> some View {
    searchable(text: text, prompt: titleKey)
      .onChange(of: text.wrappedValue.isEmpty) { isPresented.wrappedValue = !$1 }
      .onChange(of: isPresented.wrappedValue) { if !$1 { text.wrappedValue = "" } }
  }

  /// Adds a search field, and a menu of suggestions for it.
  public func searchable(
    text: Binding<String>, placement: SearchFieldPlacement = .automatic, prompt titleKey: LocalizedStringKey = "Search",
    @ViewBuilder suggestions: () -> some View
  ) -> some View {
    searchable(text: text, prompt: titleKey).searchSuggestions(suggestions)
  }

  /// Adds a menu of suggestions to the bar of the view's page, while there are any.
  public func searchSuggestions(@ViewBuilder _ suggestions: () -> some View) -> some View {
    SuggestionHost(content: self, suggestions: suggestions())
  }

  /// Makes a suggestion a button that searches for a text.
  public func searchCompletion(_ completion: String) -> some View {
    Completion(label: self, text: completion)
  }

  /// Adds a choice of what to search to the bar of the view's page.
  public func searchScopes<Value: Hashable, Scopes: View>(_ scope: Binding<Value>, @ViewBuilder scopes: () -> Scopes)
    -> some View
  {
    toolbar {
      ToolbarItem(placement: .bottomBar) { Picker("Scope", selection: scope, content: scopes).pickerStyle(.segmented) }
    }
  }
}

private struct Searchable<Content: View>: View {
  let content: Content
  @Binding var text: String
  let prompt: String
  @Environment(\.actions) var actions: ControlActions
  @Environment(\.searchTarget) var outer: SearchTarget?
  @State var own: SearchTarget = SearchTarget()

  var body: some View {
    let target: SearchTarget = outer ?? own
    target.text = $text
    return content.environment(\.searchTarget, target).environment(\.isSearching, !text.isEmpty).environment(
      \.dismissSearch, DismissSearchAction { text = "" }
    )
    .barItems(
      NodeView(.search(text: text, prompt: prompt)) { event in
        if case .setText(let new) = event { text = new }
        if event == .submit { actions.submitSearch?() }
      })
  }
}

/// Leads from a suggestion to the search field, which may be declared inside the suggestions' modifier or around it.
private final class SearchTarget {
  var text: Binding<String>?
}

extension EnvironmentValues {
  fileprivate var searchTarget: SearchTarget? {
    get { self[own: SearchTarget?.self] }
    set { self[own: SearchTarget?.self] = newValue }
  }
}

private struct SuggestionHost<Content: View, Suggestions: View>: View {
  let content: Content
  let suggestions: Suggestions

  @State var own: SearchTarget = SearchTarget()
  @Environment(\.searchTarget) var outer: SearchTarget?

  var body: some View {
    content.toolbar { Menu("Suggestions", systemImage: "lightbulb") { suggestions }.omittedIfEmpty() }
      .environment(\.searchTarget, outer ?? own)
  }
}

private struct Completion<Label: View>: View {
  let label: Label
  let text: String

  @Environment(\.searchTarget) var target: SearchTarget?

  var body: some View { Button(action: { target?.text?.wrappedValue = text }, label: { label }) }
}
