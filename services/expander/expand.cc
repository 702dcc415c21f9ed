#include "services/expander/expand.h"

#include "absl/strings/str_cat.h"
#include "absl/strings/strip.h"
#include "common/words.h"

namespace diorama::expander {

absl::StatusOr<Expansion> Expand(const Lexicon& lexicon, const Query& query) {
  const std::string prompt = NormalizeName(query.prompt);
  absl::string_view name = prompt;
  for (const char* article : {"a ", "an ", "the "}) absl::ConsumePrefix(&name, article);
  const facts::Facts& facts = lexicon.facts();
  const auto* known = lexicon.Find(facts.places(), std::string(name));
  if (known == nullptr) {
    return absl::NotFoundError(absl::StrCat("no place is called ", Quoted(std::string(name)),
                                            DidYouMean(Suggest(name, facts.places().AllNames()))));
  }
  Order order = {.place = facts.DescribePlace({known->name()})};
  Expansion expansion = {.setting = DrawSetting(order.place, query.seed)};
  for (const facts::Content& had : order.place.has) {
    order.offers.push_back({had, absl::StrCat(WithArticle(had.origin.owner), " has it")});
  }
  order.area = expansion.setting.area;
  order.has_windows = expansion.setting.glazing > 0;
  order.seed = query.seed;
  order.limit = query.limit;
  expansion.inventory = TakeInventory(facts, order);
  for (Item& item : expansion.inventory.items) lexicon.Enrich(item.thing);
  return expansion;
}

}  // namespace diorama::expander
