#include "services/mediator/pddl/syntax.h"

#include <algorithm>

#include "absl/container/flat_hash_map.h"
#include "absl/container/flat_hash_set.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_join.h"

namespace diorama::pddl {
namespace {

std::string Call(const std::string& name, const std::vector<std::string>& arguments) {
  std::string text = "(" + name;
  for (const std::string& argument : arguments) absl::StrAppend(&text, " ", argument);
  return text + ")";
}

std::string Connect(const std::string& head, const std::vector<Formula>& parts) {
  std::string text = "(" + head;
  for (const Formula& part : parts) absl::StrAppend(&text, " ", ToText(part));
  return text + ")";
}

}  // namespace

std::vector<TypedName> AllObjects(const LiftedTask& task) {
  std::vector<TypedName> objects = task.domain.constants;
  objects.insert(objects.end(), task.problem.objects.begin(), task.problem.objects.end());
  return objects;
}

std::vector<std::string> Lineage(const Domain& domain, const std::vector<std::string>& types) {
  absl::flat_hash_map<absl::string_view, const TypedName*> declared;
  for (const TypedName& type : domain.types) declared[type.name] = &type;
  std::vector<std::string> lineage;
  absl::flat_hash_set<absl::string_view> seen = {kRootType};
  const auto add = [&](const std::vector<std::string>& names) {
    for (const std::string& name : names) {
      if (seen.insert(name).second) lineage.push_back(name);
    }
  };
  add(types);
  for (size_t next = 0; next < lineage.size();) {
    const auto type = declared.find(lineage[next++]);
    if (type != declared.end()) add(type->second->types);
  }
  lineage.emplace_back(kRootType);
  return lineage;
}

const Action* FindAction(const Domain& domain, const std::string& name) {
  const auto found = std::ranges::find(domain.actions, name, &Action::name);
  return found == domain.actions.end() ? nullptr : &*found;
}

std::string ToText(const Atom& atom) {
  if (atom.predicate.find(' ') == std::string::npos) return Call(atom.predicate, atom.arguments);
  std::string text = "(";
  size_t next = 0;
  for (const char letter : atom.predicate) {
    if (letter == '%' && next < atom.arguments.size()) {
      text += atom.arguments[next++];
    } else {
      text += letter;
    }
  }
  return text + ")";
}

std::string ToText(const Step& step) { return Call(step.action, step.arguments); }

std::string ToText(const Formula& formula) {
  switch (formula.kind) {
    case Formula::Kind::kAtom:
    case Formula::Kind::kEquals:
      return ToText(formula.atom);
    case Formula::Kind::kNot:
      return Connect("not", formula.parts);
    case Formula::Kind::kAnd:
      return Connect("and", formula.parts);
    case Formula::Kind::kOr:
      return Connect("or", formula.parts);
    case Formula::Kind::kImply:
      return Connect("imply", formula.parts);
    case Formula::Kind::kExists:
      return Connect("exists (" + ToText(formula.variables) + ")", formula.parts);
    case Formula::Kind::kForall:
      return Connect("forall (" + ToText(formula.variables) + ")", formula.parts);
  }
  return "";
}

std::string ToText(const Effect& effect) {
  std::vector<std::string> changes;
  for (const Atom& atom : effect.deletes) changes.push_back("(not " + ToText(atom) + ")");
  for (const Atom& atom : effect.adds) changes.push_back(ToText(atom));
  std::string text = changes.size() == 1 ? changes[0] : Call("and", changes);
  if (effect.condition.kind != Formula::Kind::kAnd || !effect.condition.parts.empty()) {
    text = Call("when", {ToText(effect.condition), text});
  }
  if (effect.variables.empty()) return text;
  return Call("forall", {"(" + ToText(effect.variables) + ")", text});
}

std::string ToText(const std::vector<TypedName>& names) {
  const bool typed = std::ranges::any_of(names, [](const TypedName& name) {
    return name.types.size() != 1 || name.types[0] != kRootType;
  });
  return absl::StrJoin(names, " ", [typed](std::string* text, const TypedName& name) {
    *text += name.name;
    if (!typed) return;
    *text += " - " + (name.types.size() == 1 ? name.types[0] : Call("either", name.types));
  });
}

}  // namespace diorama::pddl
