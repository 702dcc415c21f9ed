#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/container/flat_hash_map.h"
#include "absl/types/span.h"
#include "services/mediator/pddl/diagnostics.h"
#include "services/mediator/pddl/expression.h"
#include "services/mediator/pddl/syntax.h"

namespace diorama::pddl {

inline constexpr char kTotalCost[] = "total-cost";
// Of a predicate, and variables in scope at once.
inline constexpr size_t kMaxParameters = 100;
inline constexpr size_t kMaxTypes = 5'000;

// One name of "a b - t c".
struct Declared {
  const Expression* at = nullptr;
  std::vector<std::string> types;
};

// The types, objects, predicates and functions of a task while it is read. What is used without a
// declaration is declared then, with a warning.
class Vocabulary {
 public:
  explicit Vocabulary(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  // Each takes the whole section, as in "(:types …)". Types come first.
  void DeclareTypes(const Expression& section);
  void DeclareObjects(const Expression& section, bool constants);
  void DeclarePredicates(const Expression& section);
  void DeclareFunctions(const Expression& section);

  std::vector<Declared> ReadTypedList(absl::Span<const Expression> items,
                                      bool declares_types = false);

  void UseObject(const Expression& name, bool in_domain);
  // `call` is "(name argument…)".
  void UsePredicate(const Expression& call, size_t arity) {
    Use(call, arity, "predicate", predicates_);
  }
  void UseFunction(const Expression& call) {
    Use(call, call.Tail().size(), "function", functions_);
  }
  // For a pattern, which needs no declaration. False if it was known.
  bool AdmitPredicate(const std::string& name, size_t arity);
  // Whether `intends` gives motives, and is not just a fact.
  void DeclareIntentionality() { has_motives_ = true; }
  bool has_motives() const { return has_motives_; }
  void AddAim(Aim aim) { aims_.push_back(std::move(aim)); }

  bool HasType(const std::string& name) { return types_.Find(name) != nullptr; }
  // Those known so far, but for patterns. One that was declared twice takes any objects.
  std::vector<Signature> Predicates() const;

  void MoveInto(LiftedTask& task);

 private:
  template <typename Entry>
  struct Table {
    std::vector<Entry> entries;
    absl::flat_hash_map<std::string, size_t> index;

    Entry* Find(const std::string& name) {
      const auto found = index.find(name);
      return found == index.end() ? nullptr : &entries[found->second];
    }
    Entry& Add(Entry entry) {
      index[entry.name] = entries.size();
      return entries.emplace_back(std::move(entry));
    }
  };

  struct Object : TypedName {
    bool constant = false;
  };

  struct Symbol : Signature {
    bool used = false;
    bool declared_twice = false;
  };

  std::vector<std::string> ReadType(const Expression& type, bool declares_types);
  TypedName* AddType(const Expression& at, const std::string& name);
  void Declare(const Expression& call, const std::string& kind, Table<Symbol>& table);
  void Use(const Expression& call, size_t arity, const std::string& kind, Table<Symbol>& table);

  Diagnostics& diagnostics_;
  Table<TypedName> types_;
  Table<Object> objects_;
  Table<Symbol> predicates_;
  Table<Symbol> functions_;
  bool has_motives_ = false;
  std::vector<Aim> aims_;
};

}  // namespace diorama::pddl
