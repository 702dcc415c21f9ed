#include "services/mediator/pddl/expression_variables.h"

#include <algorithm>
#include <utility>

#include "absl/strings/str_cat.h"

namespace diorama::pddl {
namespace {

// With the place of `near`, for messages.
Expression Word(const Expression& near, std::string word) {
  return {std::move(word), {}, near.source, near.line, near.column};
}

Expression List(const Expression& near, std::vector<Expression> items) {
  return {"", std::move(items), near.source, near.line, near.column};
}

size_t Size(const Expression& expression) {
  size_t size = 1;
  for (const Expression& item : expression.items) size += Size(item);
  return size;
}

void Replace(const std::string& variable, const Expression& literal, Expression& within) {
  if (within.word == variable) {
    within = literal;
    return;
  }
  for (Expression& item : within.items) Replace(variable, literal, item);
}

struct Parameter {
  const Expression* name = nullptr;
  // Null if it has none.
  const Expression* type = nullptr;

  bool IsExpression() const { return type != nullptr && type->word == kExpressionType; }
};

std::vector<Parameter> ListParameters(const Expression& list) {
  std::vector<Parameter> parameters;
  size_t typed = 0;
  for (size_t i = 0; i < list.items.size(); ++i) {
    if (list.items[i].word != "-" || i + 1 == list.items.size()) {
      parameters.push_back({&list.items[i]});
      continue;
    }
    for (++i; typed < parameters.size(); ++typed) parameters[typed].type = &list.items[i];
  }
  return parameters;
}

// The literal of `predicate` that takes the place of `variable`. Its own variables join `declared`.
Expression MakeLiteral(const Expression& variable, const Signature& predicate, bool negated,
                       std::vector<Expression>& declared) {
  Expression atom = List(variable, {Word(variable, predicate.name)});
  for (const TypedName& parameter : predicate.parameters) {
    atom.items.push_back(Word(variable, absl::StrCat(variable.word, "-", atom.items.size())));
    Expression type = List(variable, {Word(variable, "either")});
    for (const std::string& name : parameter.types) type.items.push_back(Word(variable, name));
    declared.insert(declared.end(), {atom.items.back(), Word(variable, "-"), std::move(type)});
  }
  return negated ? List(variable, {Word(variable, "not"), std::move(atom)}) : atom;
}

}  // namespace

std::vector<Variant> ListVariants(const Expression& schema, const std::string& key,
                                  const std::vector<Signature>& predicates,
                                  Diagnostics& diagnostics) {
  const size_t at = std::ranges::find(schema.items, key, &Expression::word) - schema.items.begin();
  if (at + 1 >= schema.items.size()) return {};
  const std::vector<Parameter> parameters = ListParameters(schema.items[at + 1]);
  if (std::ranges::none_of(parameters, &Parameter::IsExpression)) return {};

  const size_t literals = 2 * predicates.size();
  size_t count = 1;
  for (const Parameter& parameter : parameters) {
    if (parameter.IsExpression()) count = std::min(count * literals, kMaxVariants + 1);
  }
  if (count == 0 || count > kMaxVariants) {
    diagnostics.Fail(schema.items[at + 1],
                     absl::StrCat("its expressions must stand for 1 to ", kMaxVariants,
                                  " kinds of fact; declare the predicates, or use fewer"));
    return {};
  }
  std::vector<Variant> variants;
  for (size_t number = 0; number < count; ++number) {
    Variant& variant = variants.emplace_back(Variant{schema});
    std::vector<Expression> declared;
    size_t choices = number;
    for (const Parameter& parameter : parameters) {
      const Expression& name = *parameter.name;
      if (!parameter.IsExpression() || !name.IsVariable()) {
        declared.insert(declared.end(), {name, Word(name, "-"),
                                         parameter.type ? *parameter.type : Word(name, kRootType)});
        variant.pattern += " %";
        continue;
      }
      const size_t choice = choices % literals;
      choices /= literals;
      const Expression literal =
          MakeLiteral(name, predicates[choice / 2], choice % 2 == 1, declared);
      Replace(name.word, literal, variant.schema);
      Atom pattern;
      AppendPattern(literal, pattern, [](const Expression& term) { return term.word; });
      absl::StrAppend(&variant.pattern, " (", pattern.predicate, ")");
    }
    variant.schema.items[at + 1].items = std::move(declared);
    if (!diagnostics.Spend(schema, Size(variant.schema))) return {};
  }
  return variants;
}

}  // namespace diorama::pddl
