import SwiftData

/// Every pair of delete rules on every shape. A name gives the rule on `Left`, or downward, and then its inverse's.
extension DeleteRuleTests {
  @Model final class Left {
    var number = 0
    @Relationship(deleteRule: .nullify, inverse: \Right.nullifyNullifyOne) var nullifyNullifyOne: Right?
    @Relationship(deleteRule: .nullify, inverse: \Right.nullifyNullifyMany) var nullifyNullifyMany: [Right] = []
    @Relationship(deleteRule: .nullify, inverse: \Right.nullifyNullifyMesh) var nullifyNullifyMesh: [Right] = []
    @Relationship(deleteRule: .nullify, inverse: \Right.nullifyCascadeOne) var nullifyCascadeOne: Right?
    @Relationship(deleteRule: .nullify, inverse: \Right.nullifyCascadeMany) var nullifyCascadeMany: [Right] = []
    @Relationship(deleteRule: .nullify, inverse: \Right.nullifyCascadeMesh) var nullifyCascadeMesh: [Right] = []
    @Relationship(deleteRule: .nullify, inverse: \Right.nullifyDenyOne) var nullifyDenyOne: Right?
    @Relationship(deleteRule: .nullify, inverse: \Right.nullifyDenyMany) var nullifyDenyMany: [Right] = []
    @Relationship(deleteRule: .nullify, inverse: \Right.nullifyDenyMesh) var nullifyDenyMesh: [Right] = []
    @Relationship(deleteRule: .nullify, inverse: \Right.nullifyNoActionOne) var nullifyNoActionOne: Right?
    @Relationship(deleteRule: .nullify, inverse: \Right.nullifyNoActionMany) var nullifyNoActionMany: [Right] = []
    @Relationship(deleteRule: .nullify, inverse: \Right.nullifyNoActionMesh) var nullifyNoActionMesh: [Right] = []
    @Relationship(deleteRule: .cascade, inverse: \Right.cascadeNullifyOne) var cascadeNullifyOne: Right?
    @Relationship(deleteRule: .cascade, inverse: \Right.cascadeNullifyMany) var cascadeNullifyMany: [Right] = []
    @Relationship(deleteRule: .cascade, inverse: \Right.cascadeNullifyMesh) var cascadeNullifyMesh: [Right] = []
    @Relationship(deleteRule: .cascade, inverse: \Right.cascadeCascadeOne) var cascadeCascadeOne: Right?
    @Relationship(deleteRule: .cascade, inverse: \Right.cascadeCascadeMany) var cascadeCascadeMany: [Right] = []
    @Relationship(deleteRule: .cascade, inverse: \Right.cascadeCascadeMesh) var cascadeCascadeMesh: [Right] = []
    @Relationship(deleteRule: .cascade, inverse: \Right.cascadeDenyOne) var cascadeDenyOne: Right?
    @Relationship(deleteRule: .cascade, inverse: \Right.cascadeDenyMany) var cascadeDenyMany: [Right] = []
    @Relationship(deleteRule: .cascade, inverse: \Right.cascadeDenyMesh) var cascadeDenyMesh: [Right] = []
    @Relationship(deleteRule: .cascade, inverse: \Right.cascadeNoActionOne) var cascadeNoActionOne: Right?
    @Relationship(deleteRule: .cascade, inverse: \Right.cascadeNoActionMany) var cascadeNoActionMany: [Right] = []
    @Relationship(deleteRule: .cascade, inverse: \Right.cascadeNoActionMesh) var cascadeNoActionMesh: [Right] = []
    @Relationship(deleteRule: .deny, inverse: \Right.denyNullifyOne) var denyNullifyOne: Right?
    @Relationship(deleteRule: .deny, inverse: \Right.denyNullifyMany) var denyNullifyMany: [Right] = []
    @Relationship(deleteRule: .deny, inverse: \Right.denyNullifyMesh) var denyNullifyMesh: [Right] = []
    @Relationship(deleteRule: .deny, inverse: \Right.denyCascadeOne) var denyCascadeOne: Right?
    @Relationship(deleteRule: .deny, inverse: \Right.denyCascadeMany) var denyCascadeMany: [Right] = []
    @Relationship(deleteRule: .deny, inverse: \Right.denyCascadeMesh) var denyCascadeMesh: [Right] = []
    @Relationship(deleteRule: .deny, inverse: \Right.denyDenyOne) var denyDenyOne: Right?
    @Relationship(deleteRule: .deny, inverse: \Right.denyDenyMany) var denyDenyMany: [Right] = []
    @Relationship(deleteRule: .deny, inverse: \Right.denyDenyMesh) var denyDenyMesh: [Right] = []
    @Relationship(deleteRule: .deny, inverse: \Right.denyNoActionOne) var denyNoActionOne: Right?
    @Relationship(deleteRule: .deny, inverse: \Right.denyNoActionMany) var denyNoActionMany: [Right] = []
    @Relationship(deleteRule: .deny, inverse: \Right.denyNoActionMesh) var denyNoActionMesh: [Right] = []
    @Relationship(deleteRule: .noAction, inverse: \Right.noActionNullifyOne) var noActionNullifyOne: Right?
    @Relationship(deleteRule: .noAction, inverse: \Right.noActionNullifyMany) var noActionNullifyMany: [Right] = []
    @Relationship(deleteRule: .noAction, inverse: \Right.noActionNullifyMesh) var noActionNullifyMesh: [Right] = []
    @Relationship(deleteRule: .noAction, inverse: \Right.noActionCascadeOne) var noActionCascadeOne: Right?
    @Relationship(deleteRule: .noAction, inverse: \Right.noActionCascadeMany) var noActionCascadeMany: [Right] = []
    @Relationship(deleteRule: .noAction, inverse: \Right.noActionCascadeMesh) var noActionCascadeMesh: [Right] = []
    @Relationship(deleteRule: .noAction, inverse: \Right.noActionDenyOne) var noActionDenyOne: Right?
    @Relationship(deleteRule: .noAction, inverse: \Right.noActionDenyMany) var noActionDenyMany: [Right] = []
    @Relationship(deleteRule: .noAction, inverse: \Right.noActionDenyMesh) var noActionDenyMesh: [Right] = []
    @Relationship(deleteRule: .noAction, inverse: \Right.noActionNoActionOne) var noActionNoActionOne: Right?
    @Relationship(deleteRule: .noAction, inverse: \Right.noActionNoActionMany) var noActionNoActionMany: [Right] = []
    @Relationship(deleteRule: .noAction, inverse: \Right.noActionNoActionMesh) var noActionNoActionMesh: [Right] = []

    init() {}
  }

  @Model final class Right {
    var number = 0
    @Relationship(deleteRule: .nullify) var nullifyNullifyOne: Left?
    @Relationship(deleteRule: .nullify) var nullifyNullifyMany: Left?
    @Relationship(deleteRule: .nullify) var nullifyNullifyMesh: [Left] = []
    @Relationship(deleteRule: .cascade) var nullifyCascadeOne: Left?
    @Relationship(deleteRule: .cascade) var nullifyCascadeMany: Left?
    @Relationship(deleteRule: .cascade) var nullifyCascadeMesh: [Left] = []
    @Relationship(deleteRule: .deny) var nullifyDenyOne: Left?
    @Relationship(deleteRule: .deny) var nullifyDenyMany: Left?
    @Relationship(deleteRule: .deny) var nullifyDenyMesh: [Left] = []
    @Relationship(deleteRule: .noAction) var nullifyNoActionOne: Left?
    @Relationship(deleteRule: .noAction) var nullifyNoActionMany: Left?
    @Relationship(deleteRule: .noAction) var nullifyNoActionMesh: [Left] = []
    @Relationship(deleteRule: .nullify) var cascadeNullifyOne: Left?
    @Relationship(deleteRule: .nullify) var cascadeNullifyMany: Left?
    @Relationship(deleteRule: .nullify) var cascadeNullifyMesh: [Left] = []
    @Relationship(deleteRule: .cascade) var cascadeCascadeOne: Left?
    @Relationship(deleteRule: .cascade) var cascadeCascadeMany: Left?
    @Relationship(deleteRule: .cascade) var cascadeCascadeMesh: [Left] = []
    @Relationship(deleteRule: .deny) var cascadeDenyOne: Left?
    @Relationship(deleteRule: .deny) var cascadeDenyMany: Left?
    @Relationship(deleteRule: .deny) var cascadeDenyMesh: [Left] = []
    @Relationship(deleteRule: .noAction) var cascadeNoActionOne: Left?
    @Relationship(deleteRule: .noAction) var cascadeNoActionMany: Left?
    @Relationship(deleteRule: .noAction) var cascadeNoActionMesh: [Left] = []
    @Relationship(deleteRule: .nullify) var denyNullifyOne: Left?
    @Relationship(deleteRule: .nullify) var denyNullifyMany: Left?
    @Relationship(deleteRule: .nullify) var denyNullifyMesh: [Left] = []
    @Relationship(deleteRule: .cascade) var denyCascadeOne: Left?
    @Relationship(deleteRule: .cascade) var denyCascadeMany: Left?
    @Relationship(deleteRule: .cascade) var denyCascadeMesh: [Left] = []
    @Relationship(deleteRule: .deny) var denyDenyOne: Left?
    @Relationship(deleteRule: .deny) var denyDenyMany: Left?
    @Relationship(deleteRule: .deny) var denyDenyMesh: [Left] = []
    @Relationship(deleteRule: .noAction) var denyNoActionOne: Left?
    @Relationship(deleteRule: .noAction) var denyNoActionMany: Left?
    @Relationship(deleteRule: .noAction) var denyNoActionMesh: [Left] = []
    @Relationship(deleteRule: .nullify) var noActionNullifyOne: Left?
    @Relationship(deleteRule: .nullify) var noActionNullifyMany: Left?
    @Relationship(deleteRule: .nullify) var noActionNullifyMesh: [Left] = []
    @Relationship(deleteRule: .cascade) var noActionCascadeOne: Left?
    @Relationship(deleteRule: .cascade) var noActionCascadeMany: Left?
    @Relationship(deleteRule: .cascade) var noActionCascadeMesh: [Left] = []
    @Relationship(deleteRule: .deny) var noActionDenyOne: Left?
    @Relationship(deleteRule: .deny) var noActionDenyMany: Left?
    @Relationship(deleteRule: .deny) var noActionDenyMesh: [Left] = []
    @Relationship(deleteRule: .noAction) var noActionNoActionOne: Left?
    @Relationship(deleteRule: .noAction) var noActionNoActionMany: Left?
    @Relationship(deleteRule: .noAction) var noActionNoActionMesh: [Left] = []

    init() {}
  }

  @Model final class Tree {
    var number = 0
    @Relationship(deleteRule: .nullify, inverse: \Tree.nullifyNullifyUp) var nullifyNullifyDown: [Tree] = []
    @Relationship(deleteRule: .nullify) var nullifyNullifyUp: Tree?
    @Relationship(deleteRule: .nullify, inverse: \Tree.nullifyCascadeUp) var nullifyCascadeDown: [Tree] = []
    @Relationship(deleteRule: .cascade) var nullifyCascadeUp: Tree?
    @Relationship(deleteRule: .nullify, inverse: \Tree.nullifyDenyUp) var nullifyDenyDown: [Tree] = []
    @Relationship(deleteRule: .deny) var nullifyDenyUp: Tree?
    @Relationship(deleteRule: .nullify, inverse: \Tree.nullifyNoActionUp) var nullifyNoActionDown: [Tree] = []
    @Relationship(deleteRule: .noAction) var nullifyNoActionUp: Tree?
    @Relationship(deleteRule: .cascade, inverse: \Tree.cascadeNullifyUp) var cascadeNullifyDown: [Tree] = []
    @Relationship(deleteRule: .nullify) var cascadeNullifyUp: Tree?
    @Relationship(deleteRule: .cascade, inverse: \Tree.cascadeCascadeUp) var cascadeCascadeDown: [Tree] = []
    @Relationship(deleteRule: .cascade) var cascadeCascadeUp: Tree?
    @Relationship(deleteRule: .cascade, inverse: \Tree.cascadeDenyUp) var cascadeDenyDown: [Tree] = []
    @Relationship(deleteRule: .deny) var cascadeDenyUp: Tree?
    @Relationship(deleteRule: .cascade, inverse: \Tree.cascadeNoActionUp) var cascadeNoActionDown: [Tree] = []
    @Relationship(deleteRule: .noAction) var cascadeNoActionUp: Tree?
    @Relationship(deleteRule: .deny, inverse: \Tree.denyNullifyUp) var denyNullifyDown: [Tree] = []
    @Relationship(deleteRule: .nullify) var denyNullifyUp: Tree?
    @Relationship(deleteRule: .deny, inverse: \Tree.denyCascadeUp) var denyCascadeDown: [Tree] = []
    @Relationship(deleteRule: .cascade) var denyCascadeUp: Tree?
    @Relationship(deleteRule: .deny, inverse: \Tree.denyDenyUp) var denyDenyDown: [Tree] = []
    @Relationship(deleteRule: .deny) var denyDenyUp: Tree?
    @Relationship(deleteRule: .deny, inverse: \Tree.denyNoActionUp) var denyNoActionDown: [Tree] = []
    @Relationship(deleteRule: .noAction) var denyNoActionUp: Tree?
    @Relationship(deleteRule: .noAction, inverse: \Tree.noActionNullifyUp) var noActionNullifyDown: [Tree] = []
    @Relationship(deleteRule: .nullify) var noActionNullifyUp: Tree?
    @Relationship(deleteRule: .noAction, inverse: \Tree.noActionCascadeUp) var noActionCascadeDown: [Tree] = []
    @Relationship(deleteRule: .cascade) var noActionCascadeUp: Tree?
    @Relationship(deleteRule: .noAction, inverse: \Tree.noActionDenyUp) var noActionDenyDown: [Tree] = []
    @Relationship(deleteRule: .deny) var noActionDenyUp: Tree?
    @Relationship(deleteRule: .noAction, inverse: \Tree.noActionNoActionUp) var noActionNoActionDown: [Tree] = []
    @Relationship(deleteRule: .noAction) var noActionNoActionUp: Tree?
    @Relationship(deleteRule: .nullify) var nullifyTarget: Right?
    @Relationship(deleteRule: .nullify) var nullifyTargets: [Right] = []
    @Relationship(deleteRule: .cascade) var cascadeTarget: Right?
    @Relationship(deleteRule: .cascade) var cascadeTargets: [Right] = []
    @Relationship(deleteRule: .deny) var denyTarget: Right?
    @Relationship(deleteRule: .deny) var denyTargets: [Right] = []
    @Relationship(deleteRule: .noAction) var noActionTarget: Right?
    @Relationship(deleteRule: .noAction) var noActionTargets: [Right] = []

    init() {}
  }
}
