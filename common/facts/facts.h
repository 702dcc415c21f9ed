#pragma once

#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "absl/status/statusor.h"
#include "common/facts/catalog.h"
#include "common/facts/description.h"
#include "common/facts/entries.h"

namespace diorama::facts {

// A checked set of facts files (docs/knowledge.md). Immutable, and so thread-safe; copies share
// it. What it returns calls every thing by its own name, never by a synonym.
class Facts {
 public:
  // INVALID_ARGUMENT lists the faults, one a line, each with its file, line and cure.
  static absl::StatusOr<Facts> Read(const std::vector<File>& files, int threads = 1);

  const Catalog& things() const { return *things_; }
  const Catalog& places() const { return *places_; }

  // A place that is all of `names`, of which the earlier overrule the later. It has the name of the
  // first that is known, and is empty if none is.
  Place DescribePlace(const std::vector<std::string>& names) const;

  // The first of `names` that is known, as it is in `place`. Empty if none is.
  Thing DescribeThing(const std::vector<std::string>& names, const Place& place = {}) const;

  // `kind` itself or, if that is abstract or has no size, the first thing of that kind that can
  // stand in a room. Empty if there is none.
  std::string ExampleOf(const std::string& kind) const;

  // Whether `thing` is `kind` or, by any number of steps, a kind of it.
  bool IsKindOf(const std::string& thing, const std::string& kind) const;

 private:
  Facts(Catalog things, Catalog places)
      : things_(std::make_shared<const Catalog>(std::move(things))),
        places_(std::make_shared<const Catalog>(std::move(places))) {}

  void CheckMentions(const Entry& entry, std::vector<std::string>& faults) const;
  void UseOwnName(std::string& name) const;
  // Gives things their own names, and drops lines that a nearer one of the same thing replaces.
  void Settle(std::vector<Content>& contents) const;

  std::shared_ptr<const Catalog> things_;
  std::shared_ptr<const Catalog> places_;
};

}  // namespace diorama::facts
