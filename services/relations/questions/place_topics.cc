#include "services/relations/questions/place_topics.h"

#include <algorithm>
#include <cmath>

namespace diorama::relations {

PlaceTopics TypicalTopics(const facts::Facts& facts, const std::string& place) {
  const facts::Place here = facts.DescribePlace({place});
  if (here.name.empty()) return {};
  PlaceTopics topics{.names = {here.name}};
  topics.names.insert(topics.names.end(), here.lineage.begin(), here.lineage.end());

  std::vector<facts::Content> contents = here.has;
  for (size_t i = 0; i < contents.size(); ++i) {
    const facts::Content content = contents[i];
    const facts::Thing thing = facts.DescribeThing({content.thing}, here);
    if (!thing.size || thing.abstract ||
        std::ranges::count(topics.things, thing.name, &Topic::name) > 0 ||
        std::ranges::count(here.lacks, thing.name, &facts::Content::thing) > 0) {
      continue;
    }
    Topic& topic = topics.things.emplace_back(Topic{
        thing.name, thing.synonyms, thing.lineage, *thing.size,
        std::max(1, static_cast<int>(std::lround(content.amount.Middle()))), content.likelihood});
    if (!content.per.empty()) topic.owners.push_back(content.per);
    for (facts::Content brought : thing.brings) {
      brought.per = thing.name;
      brought.likelihood *= content.likelihood;
      contents.push_back(std::move(brought));
    }
  }
  return topics;
}

}  // namespace diorama::relations
