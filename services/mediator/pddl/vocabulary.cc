#include "services/mediator/pddl/vocabulary.h"

#include <utility>

#include "absl/strings/str_cat.h"
#include "common/words.h"

namespace diorama::pddl {
namespace {

// A suggestion is not worth comparing with more names than this, or with longer ones.
constexpr size_t kMaxNamesCompared = 5'000;
constexpr size_t kMaxComparedBytes = 50;
constexpr size_t kMaxTypesOfOne = 100;

std::vector<TypedName> UntypedParameters(size_t count) {
  std::vector<TypedName> parameters;
  for (size_t i = 1; i <= count; ++i) parameters.push_back({absl::StrCat("?x", i), {kRootType}});
  return parameters;
}

template <typename Entry>
std::string Suggestion(const std::vector<Entry>& known, const std::string& name,
                       const std::string& otherwise) {
  if (known.size() > kMaxNamesCompared || name.size() > kMaxComparedBytes) return otherwise;
  const std::vector<std::string> near = Suggest(name, NamesOf(known));
  return near.empty() ? otherwise : DidYouMean(near);
}

bool IsPlainName(const Expression& name) {
  return !name.IsList() && !name.IsVariable() && !name.word.starts_with(':');
}

}  // namespace

TypedName* Vocabulary::AddType(const Expression& at, const std::string& name) {
  if (name == kRootType) return nullptr;
  if (TypedName* known = types_.Find(name)) return known;
  if (types_.entries.size() == kMaxTypes) {
    diagnostics_.Fail(at, absl::StrCat("there are over ", kMaxTypes, " types; use fewer"));
    return nullptr;
  }
  return &types_.Add({name, {}});
}

std::vector<std::string> Vocabulary::ReadType(const Expression& type, bool declares_types) {
  absl::Span<const Expression> names(&type, 1);
  if (type.Head() == "either" && type.items.size() > 1) {
    names = type.Tail();
  }
  std::vector<std::string> types;
  for (const Expression& name : names) {
    if (!IsPlainName(name) || name.word == "-" || types.size() == kMaxTypesOfOne) {
      diagnostics_.Fail(name, "expected a type; write a name, or (either a b) of up to 100");
      return {kRootType};
    }
    if (!declares_types && name.word != kRootType && types_.Find(name.word) == nullptr) {
      diagnostics_.Warn(name, [&] {
        return "the type " + Quoted(name.word) + " is not declared" +
               Suggestion(types_.entries, name.word, "; add it to (:types …)");
      });
    }
    AddType(name, name.word);
    AddName(types, name.word);
  }
  return types;
}

std::vector<Declared> Vocabulary::ReadTypedList(absl::Span<const Expression> items,
                                                bool declares_types) {
  std::vector<Declared> names;
  size_t typed = 0;
  for (size_t i = 0; i < items.size() && diagnostics_.ok(); ++i) {
    const Expression& item = items[i];
    if (item.IsList()) {
      diagnostics_.Fail(item, "expected a name, not a list; is a \")\" missing before it?");
    } else if (!item.word.starts_with('-')) {
      names.push_back({&item, {kRootType}});
    } else if (item.word == "-" && i + 1 == items.size()) {
      diagnostics_.Fail(item, "no type follows this \"-\"; add one, or remove the dash");
    } else {
      Expression joined = item;  // As in "?x -type".
      joined.word.erase(0, 1);
      const std::vector<std::string> types =
          ReadType(item.word == "-" ? items[++i] : joined, declares_types);
      if (!diagnostics_.Spend(item, types.size() * (names.size() - typed))) break;
      while (typed < names.size()) names[typed++].types = types;
    }
  }
  return names;
}

void Vocabulary::DeclareTypes(const Expression& section) {
  for (const Declared& declared : ReadTypedList(section.Tail(), true)) {
    const std::string& name = declared.at->word;
    if (!IsPlainName(*declared.at)) {
      diagnostics_.Fail(*declared.at, Quoted(name) + " cannot name a type; start with a letter");
    }
    TypedName* type = AddType(*declared.at, name);
    if (type == nullptr || !diagnostics_.Spend(*declared.at, type->types.size())) continue;
    for (const std::string& parent : declared.types) {
      if (parent == name) {
        diagnostics_.Warn(*declared.at,
                          "the type " + Quoted(name) + " is its own parent; write \"- object\"");
      } else if (parent != kRootType) {
        AddName(type->types, parent);
      }
    }
  }
}

void Vocabulary::DeclareObjects(const Expression& section, bool constants) {
  for (Declared& declared : ReadTypedList(section.Tail())) {
    const std::string& name = declared.at->word;
    if (!IsPlainName(*declared.at)) {
      diagnostics_.Fail(*declared.at, Quoted(name) + " cannot name an object; start with a letter");
    }
    Object* known = objects_.Find(name);
    if (known == nullptr) {
      objects_.Add({{name, std::move(declared.types)}, constants});
    } else if (known->types != declared.types &&
               diagnostics_.Spend(*declared.at, known->types.size())) {
      diagnostics_.Warn(*declared.at, Quoted(name) + " is declared again with another type, " +
                                          "and so has both; declare it once");
      for (const std::string& type : declared.types) AddName(known->types, type);
    }
  }
}

void Vocabulary::Declare(const Expression& call, const std::string& kind, Table<Symbol>& table) {
  if (call.items.empty() || !IsPlainName(call.items[0])) {
    return diagnostics_.Fail(call, "expected a " + kind + "; write (name ?x ?y)");
  }
  Symbol symbol = {{.name = call.Head()}};
  for (Declared& declared : ReadTypedList(call.Tail())) {
    std::string name = declared.at->word;
    if (!declared.at->IsVariable()) {
      diagnostics_.Warn(*declared.at, "a parameter starts with \"?\"; write " + Quoted("?" + name));
      name.insert(0, "?");
    }
    symbol.parameters.push_back({name, std::move(declared.types)});
  }
  Symbol* known = table.Find(symbol.name);
  const std::string subject = "the " + kind + " " + Quoted(symbol.name);
  if (symbol.parameters.size() > kMaxParameters) {
    diagnostics_.Fail(call, absl::StrCat(subject, " has over ", kMaxParameters, " parameters"));
  } else if (known == nullptr) {
    table.Add(std::move(symbol));
  } else if (known->parameters.size() == symbol.parameters.size()) {
    known->declared_twice = true;
    diagnostics_.Warn(call, subject + " is declared twice; declare it once, with (either a b)");
  } else {
    diagnostics_.Fail(call, subject + " was declared with " +
                                Counted(known->parameters.size(), "argument") +
                                " before; rename one of the two");
  }
}

void Vocabulary::DeclarePredicates(const Expression& section) {
  for (const Expression& call : section.Tail()) Declare(call, "predicate", predicates_);
}

void Vocabulary::DeclareFunctions(const Expression& section) {
  for (size_t i = 1; i < section.items.size(); ++i) {
    const Expression& item = section.items[i];
    if (item.word == "-" && i + 1 < section.items.size()) {
      if (section.items[++i].word == "number") continue;
      diagnostics_.Fail(section.items[i], "object fluents are not supported; use a predicate");
    } else if (item.word != "-number") {
      Declare(item, "function", functions_);
    }
  }
}

void Vocabulary::UseObject(const Expression& name, bool in_domain) {
  if (!IsPlainName(name) || name.word == "-") {
    return diagnostics_.Fail(name, "expected an object or a variable; types are not written here");
  }
  Object* known = objects_.Find(name.word);
  if (known == nullptr) {
    diagnostics_.Warn(name, [&] {
      return "the name " + Quoted(name.word) + " is not declared" +
             Suggestion(objects_.entries, name.word,
                        in_domain ? "; add it to (:constants …)" : "; add it to (:objects …)");
    });
    objects_.Add({{name.word, {kRootType}}, in_domain});
  } else if (in_domain && !known->constant) {
    diagnostics_.Warn(name, "the name " + Quoted(name.word) + " is declared only in the problem; " +
                                "move it to the domain's (:constants …)");
    known->constant = true;
  }
}

void Vocabulary::Use(const Expression& call, size_t arity, const std::string& kind,
                     Table<Symbol>& table) {
  const std::string& name = call.Head();
  Symbol* known = table.Find(name);
  if (known != nullptr && known->parameters.size() == arity) {
    known->used = true;
    return;
  }
  const std::string subject = "the " + kind + " " + Quoted(name);
  if (call.items.empty() || !IsPlainName(call.items[0])) {
    diagnostics_.Fail(call, "expected a " + kind + "; write (name argument…)");
  } else if (arity > kMaxParameters) {
    diagnostics_.Fail(call,
                      absl::StrCat(subject, " has over ", Counted(kMaxParameters, "argument")));
  } else if (known == nullptr) {
    diagnostics_.Warn(call.items[0], [&] {
      return subject + " is not declared" +
             Suggestion(table.entries, name, "; add it to (:" + kind + "s …)");
    });
    table.Add({{name, UntypedParameters(arity)}, true});
  } else if (known->parameters.empty() && !known->used) {
    known->parameters = UntypedParameters(arity);
    diagnostics_.Warn(call, subject + " is declared with no parameters; declare (" + name + " " +
                                ToText(known->parameters) + ")");
  } else {
    diagnostics_.Fail(
        call, absl::StrCat(subject, " takes ", Counted(known->parameters.size(), "argument"),
                           ", not ", arity, "; write (", name, known->parameters.empty() ? "" : " ",
                           ToText(known->parameters), ")"));
  }
}

bool Vocabulary::AdmitPredicate(const std::string& name, size_t arity) {
  if (predicates_.Find(name) != nullptr) return false;
  predicates_.Add({{name, UntypedParameters(arity)}, true});
  return true;
}

std::vector<Signature> Vocabulary::Predicates() const {
  std::vector<Signature> predicates;
  for (const Symbol& one : predicates_.entries) {
    if (IsPattern(one.name)) continue;
    predicates.push_back(
        {one.name, one.declared_twice ? UntypedParameters(one.parameters.size()) : one.parameters});
  }
  return predicates;
}

void Vocabulary::MoveInto(LiftedTask& task) {
  task.domain.types = std::move(types_.entries);
  for (TypedName& type : task.domain.types) {
    if (type.types.empty()) type.types = {kRootType};
  }
  for (Object& object : objects_.entries) {
    (object.constant ? task.domain.constants : task.problem.objects)
        .push_back({std::move(object.name), std::move(object.types)});
  }
  task.domain.predicates.assign(predicates_.entries.begin(), predicates_.entries.end());
  task.domain.aims = std::move(aims_);
  task.domain.functions.assign(functions_.entries.begin(), functions_.entries.end());
}

}  // namespace diorama::pddl
