#include "services/relations/questions/topics.h"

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

Topic TopicOf(const v1::Thing& thing) {
  Topic topic{.name = thing.name(),
              .synonyms = {thing.synonyms().begin(), thing.synonyms().end()},
              .lineage = {thing.lineage().begin(), thing.lineage().end()},
              .size = {thing.size().width(), thing.size().height(), thing.size().depth()},
              .count = std::max(thing.count(), 1),
              .likelihood = thing.likelihood() > 0 ? thing.likelihood() : 1};
  for (const v1::Amount& amount : thing.amounts()) {
    if (!amount.per().empty()) topic.owners.push_back(amount.per());
  }
  return topic;
}

v1::Thing ThingOf(const Topic& topic) {
  v1::Thing thing;
  thing.set_name(topic.name);
  thing.mutable_synonyms()->Add(topic.synonyms.begin(), topic.synonyms.end());
  thing.mutable_lineage()->Add(topic.lineage.begin(), topic.lineage.end());
  thing.mutable_size()->set_width(topic.size.width);
  thing.mutable_size()->set_height(topic.size.height);
  thing.mutable_size()->set_depth(topic.size.depth);
  thing.set_count(topic.count);
  thing.set_likelihood(topic.likelihood);
  for (const std::string& owner : topic.owners) thing.add_amounts()->set_per(owner);
  return thing;
}

}  // namespace diorama::relations
