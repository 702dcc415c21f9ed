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

std::string Arguments(size_t count) {
  return absl::StrCat(count, count == 1 ? " argument" : " arguments");
}

bool IsPlainName(const Expression& name) {
  return !name.IsList() && !name.IsVariable() && !name.word.starts_with(':');
}

}  // namespace

template <typename Entry>
Entry* Vocabulary::Table<Entry>::Find(const std::string& name) {
  const auto found = index.find(name);
  return found == index.end() ? nullptr : &entries[found->second];
}

template <typename Entry>
Entry& Vocabulary::Table<Entry>::Add(Entry entry) {
  index[entry.name] = entries.size();
  return entries.emplace_back(std::move(entry));
}

template <typename Entry>
std::string Vocabulary::Table<Entry>::Suggestion(const std::string& name,
                                                 const std::string& otherwise) const {
  std::vector<std::string> names;
  if (entries.size() <= kMaxNamesCompared && name.size() <= kMaxComparedBytes) {
    for (const Entry& entry : entries) names.push_back(entry.name);
  }
  const std::vector<std::string> near = Suggest(name, names);
  return near.empty() ? otherwise : DidYouMean(near);
}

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
    names = absl::MakeSpan(type.items).subspan(1);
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
               types_.Suggestion(name.word, "; add it to (:types …)");
      });
    }
    AddType(name, name.word);
    AddName(types, name.word);
  }
  return types;
}

std::vector<Declared> Vocabulary::ReadTypedList(absl::Span<const Expression> items) {
  return ReadTypedList(items, /*declares_types=*/false);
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
  for (const Declared& declared : ReadTypedList(absl::MakeSpan(section.items).subspan(1), true)) {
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
  for (Declared& declared : ReadTypedList(absl::MakeSpan(section.items).subspan(1))) {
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
  for (Declared& declared : ReadTypedList(absl::MakeSpan(call.items).subspan(1))) {
    std::string name = declared.at->word;
    if (!declared.at->IsVariable()) {
      diagnostics_.Warn(*declared.at, "a parameter starts with \"?\"; write " + Quoted("?" + name));
      name.insert(0, "?");
    }
    symbol.parameters.push_back({name, std::move(declared.types)});
  }
  const Symbol* known = table.Find(symbol.name);
  const std::string subject = "the " + kind + " " + Quoted(symbol.name);
  if (symbol.parameters.size() > kMaxParameters) {
    diagnostics_.Fail(call, absl::StrCat(subject, " has over ", kMaxParameters, " parameters"));
  } else if (known == nullptr) {
    table.Add(std::move(symbol));
  } else if (known->parameters.size() == symbol.parameters.size()) {
    diagnostics_.Warn(call, subject + " is declared twice; declare it once, with (either a b)");
  } else {
    diagnostics_.Fail(call, subject + " was declared with " + Arguments(known->parameters.size()) +
                                " before; rename one of the two");
  }
}

void Vocabulary::DeclarePredicates(const Expression& section) {
  for (size_t i = 1; i < section.items.size(); ++i) {
    Declare(section.items[i], "predicate", predicates_);
  }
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
             objects_.Suggestion(
                 name.word, in_domain ? "; add it to (:constants …)" : "; add it to (:objects …)");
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
    diagnostics_.Fail(call, absl::StrCat(subject, " has over ", Arguments(kMaxParameters)));
  } else if (known == nullptr) {
    diagnostics_.Warn(call.items[0], [&] {
      return subject + " is not declared" +
             table.Suggestion(name, "; add it to (:" + kind + "s …)");
    });
    table.Add({{name, UntypedParameters(arity)}, true});
  } else if (known->parameters.empty() && !known->used) {
    known->parameters = UntypedParameters(arity);
    diagnostics_.Warn(call, subject + " is declared with no parameters; declare (" + name + " " +
                                ToText(known->parameters) + ")");
  } else {
    diagnostics_.Fail(
        call, absl::StrCat(subject, " takes ", Arguments(known->parameters.size()), ", not ", arity,
                           "; write (", name, known->parameters.empty() ? "" : " ",
                           ToText(known->parameters), ")"));
  }
}

void Vocabulary::UsePredicate(const Expression& call, size_t arity) {
  Use(call, arity, "predicate", predicates_);
}

void Vocabulary::UseFunction(const Expression& call) {
  Use(call, call.items.empty() ? 0 : call.items.size() - 1, "function", functions_);
}

void Vocabulary::AdmitPredicate(const std::string& name, size_t arity) {
  if (predicates_.Find(name) == nullptr) predicates_.Add({{name, UntypedParameters(arity)}, true});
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
  task.domain.functions.assign(functions_.entries.begin(), functions_.entries.end());
}

}  // namespace diorama::pddl
