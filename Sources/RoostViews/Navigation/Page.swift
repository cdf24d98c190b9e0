/// Content with a bar, which shows the title, the toolbar items and the search field that the content asks for.
struct Page<Content: View>: View {
  let content: Content
  var goBack: (() -> Void)?
  @State var editMode: EditMode = .inactive
  @Environment(\.editMode) var outerEditMode: Binding<EditMode>?
  /// Whether it takes its edit mode from the page around it, whose bar it may be showing.
  var sharesEditMode: Bool = false

  var body: some View {
    PageFrame(
      content: AnyView(Single(content).environment(\.editMode, sharesEditMode ? outerEditMode : $editMode)),
      goBack: goBack)
  }
}

struct PageFrame: Primitive {
  let content: AnyView
  let goBack: (() -> Void)?

  static var isSingleItem: Bool { true }
  var body: Never { noBody }

  func makeElement(in parent: Element) -> Element { PageElement(self, in: parent) }
}

/// A page that holds a navigation stack has no bar, and hands what it would show to the stack's first page.
final class PageElement: ViewElement<PageFrame> {
  private struct Bar {
    var title: String?
    var items: [Node] = []
    var goBack: (() -> Void)?
    var isHidden: Bool = false
    var hidesBackButton: Bool = false
  }

  private let node: Node = Node(.page(Widget.Page()))
  private var own: Bar = Bar()
  private var inherited: Bar = Bar()
  private weak var heir: PageElement?

  override init(_ view: PageFrame, in parent: Element) {
    super.init(view, in: parent)
    graph.connect(node, to: self) { page, event in if event == .dismiss { page.bar.goBack?() } }
  }

  private var bar: Bar {
    Bar(
      title: own.title ?? inherited.title, items: own.items + inherited.items,
      goBack: own.hidesBackButton ? nil : own.goBack ?? inherited.goBack, isHidden: own.isHidden || inherited.isHidden)
  }

  override func evaluate() {
    var inner: EnvironmentValues = environment
    inner.context = Context()
    show(view.content, in: inner)
  }

  override func assemble() {
    let formerHeir: PageElement? = heir
    (own, heir) = (Bar(goBack: view.goBack), nil)
    output = Output(items: [Item(content: .node(node))])
    for note in children[0].output.notes {
      switch note {
      case .title(let title): own.title = own.title ?? title
      case .barItem(let item): own.items.append(item)
      case .hidesBar: own.isHidden = true
      case .hidesBackButton: own.hidesBackButton = true
      case .heir(let page): heir = heir ?? page
      default: output.notes.append(note)
      }
    }
    output.notes.append(.heir(self))
    if formerHeir !== heir { formerHeir?.inherit(Bar()) }
    publish()
  }

  private func inherit(_ bar: Bar) {
    inherited = bar
    if isMounted { publish() }
  }

  private func publish() {
    heir?.inherit(bar)
    let shown: Bar = heir == nil ? bar : Bar()
    // A desktop has no gesture for going back, so a bar that is hidden keeps that button.
    let items: [Node] = shown.isHidden ? [] : shown.items
    let title: String = shown.isHidden ? "" : shown.title ?? ""
    let page = Widget.Page(
      title: title, canGoBack: shown.goBack != nil, hasBar: !title.isEmpty || !items.isEmpty || shown.goBack != nil)
    graph.set(node, to: .page(page), children: children[0].output.nodes + items)
  }
}

extension Note {
  var isHeir: Bool { if case .heir = self { true } else { false } }
}
