// Reads classical PDDL as people write it, and the dialects of GME and Glaive. Errors are
// INVALID_ARGUMENT and read "domain.pddl:12:5: what is wrong; what to do".
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "absl/status/statusor.h"
#include "services/mediator/pddl/syntax.h"

namespace diorama::pddl {

inline constexpr size_t kMaxSourceBytes = size_t{32} << 20;

struct Source {
  // What messages call it: the file's path.
  std::string name;
  // The file's bytes, in UTF-8, UTF-16 or Windows-1252.
  std::string text;
};

struct ReadOptions {
  // Makes an error of the first warning.
  bool strict = false;
};

struct Reading {
  LiftedTask task;
  // What was repaired, such as an undeclared predicate or name, in the form of an error.
  std::vector<std::string> warnings;
};

absl::StatusOr<Reading> ReadTask(const Source& domain, const Source& problem,
                                 const ReadOptions& options = {});

// A plan as the competitions write it, with or without step numbers, or as Glaive does.
absl::StatusOr<std::vector<Step>> ReadPlan(const Source& plan);

// One "(name argument…)", in any letter case. The parentheses may be left out.
absl::StatusOr<Step> ReadStep(const std::string& text);
absl::StatusOr<Atom> ReadAtom(const std::string& text);

}  // namespace diorama::pddl
