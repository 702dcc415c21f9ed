// Which knowledge and library a command makes its scenes with.
#pragma once

#include "cli/command.h"
#include "diorama/v1/scene.pb.h"

namespace diorama::cli {

struct VersionChoice {
  v1::Versions asked;    // Each is empty, "current" or a version.
  v1::Versions earlier;  // Those of the catalog that is being resumed, if any.

  bool IsOpen() const { return asked.ByteSizeLong() + earlier.ByteSizeLong() == 0; }

  // What was asked for; else what the catalog has, if that can still be made; else `current`.
  // FAILED_PRECONDITION if what was asked for was made from other installed data.
  absl::StatusOr<v1::Versions> Settle(const v1::Versions& current) const;
};

Parameter KnowledgeVersionFlag();
Parameter LibraryVersionFlag();

v1::Versions ReadVersionFlags(const Arguments& arguments);

}  // namespace diorama::cli
