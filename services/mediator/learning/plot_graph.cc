#include "services/mediator/learning/plot_graph.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "absl/strings/ascii.h"
#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "common/words.h"

namespace diorama::mediator::learning {
namespace {

// One event is before another if this share of the accounts with both say so, and a one-sided
// binomial test is this sure that it is no chance.
constexpr double kOrderShare = 0.85;
constexpr double kOrderConfidence = 0.85;
// Rare events seldom meet. They are ordered if their moments are this far apart.
constexpr double kFarApart = 0.25;
// In nats, for events that meet at most a quarter as often as by chance.
constexpr double kExclusion = 0.05;
constexpr double kSeldom = 0.25;
// A story may leave out what fewer of the accounts tell.
constexpr double kUsualShare = 0.3;
// A rare event needs an earlier one that this share of its accounts tell, and far fewer of the
// rest.
constexpr double kNeededShare = 0.65;
constexpr double kNeededLift = 1.5;

// How the accounts tell each pair of events.
class Tally {
 public:
  Tally(const std::vector<PlotEvent>& events, const std::vector<Clause>& clauses)
      : size_(events.size()), firsts_(size_ * size_) {
    std::vector<int> event_of(clauses.size(), -1);
    for (size_t e = 0; e < size_; ++e) {
      for (const int clause : events[e].clauses) event_of[clause] = static_cast<int>(e);
    }
    std::vector<int> told;
    for (size_t i = 0; i < clauses.size(); ++i) {
      if (i > 0 && clauses[i].account != clauses[i - 1].account) told.clear();
      if (event_of[i] < 0 || std::ranges::count(told, event_of[i]) > 0) continue;
      told.push_back(event_of[i]);
      for (const int first : told) ++firsts_[first * size_ + event_of[i]];
    }
  }

  int First(size_t a, size_t b) const { return firsts_[a * size_ + b]; }
  int Both(size_t a, size_t b) const { return First(a, b) + First(b, a); }
  int Told(size_t a) const { return First(a, a); }

 private:
  size_t size_;
  std::vector<int> firsts_;
};

// The chance of fewer than `heads` in so many tosses of a coin.
double ChanceOfFewer(int heads, int tosses) {
  double tail = 0;
  double log_term = tosses * std::log(0.5);
  for (int k = tosses; k >= heads; --k) {
    tail += std::exp(log_term);
    log_term += std::log(k / (tosses - k + 1.0));
  }
  return 1 - tail;
}

bool Excludes(double one, double other, double both, double accounts) {
  if (both > kSeldom * one * other / accounts) return false;
  double information = 0;
  for (const auto& [joint, a, b] :
       {std::tuple(both, one, other),
        {one - both, one, accounts - other},
        {other - both, accounts - one, other},
        {accounts - one - other + both, accounts - one, accounts - other}}) {
    if (joint > 0) information += joint / accounts * std::log(joint * accounts / (a * b));
  }
  // Among few accounts, two events may miss each other by chance.
  return information > kExclusion && one * other / accounts >= 2;
}

// The surest orderings go first, and one that would close a cycle is passed over.
void Order(std::vector<PlotEvent>& events, const Tally& tally) {
  std::vector<std::tuple<double, size_t, size_t>> orderings;
  for (size_t a = 0; a < events.size(); ++a) {
    for (size_t b = 0; b < events.size(); ++b) {
      const int first = tally.First(a, b);
      if (a == b || first < kOrderShare * tally.Both(a, b)) continue;
      const double confidence = first == 0 ? 0 : ChanceOfFewer(first, tally.Both(a, b));
      const double gap = events[b].moment - events[a].moment;
      if (confidence >= kOrderConfidence || gap >= kFarApart) {
        orderings.emplace_back(confidence + gap / 1000, a, b);
      }
    }
  }
  std::ranges::sort(orderings, std::greater());
  for (const auto& [confidence, a, b] : orderings) {
    if (events[a].earlier[b] || events[b].earlier[a]) continue;
    const EventSet gained = EventSet(events[a].earlier).set(a);
    for (size_t e = 0; e < events.size(); ++e) {
      if (e == b || events[e].earlier[b]) events[e].earlier |= gained;
    }
  }
}

// By moment, as far as the orderings allow.
std::vector<PlotEvent> InOrder(const std::vector<PlotEvent>& events) {
  std::vector<size_t> order;
  EventSet taken;
  while (order.size() < events.size()) {
    size_t next = events.size();
    for (size_t e = 0; e < events.size(); ++e) {
      if (taken[e] || (events[e].earlier & ~taken).any()) continue;
      if (next == events.size() || events[e].moment < events[next].moment) next = e;
    }
    taken.set(next);
    order.push_back(next);
  }
  std::vector<PlotEvent> sorted;
  for (const size_t old : order) {
    PlotEvent& event = sorted.emplace_back(events[old]);
    for (size_t e = 0; e < order.size(); ++e) event.earlier[e] = events[old].earlier[order[e]];
  }
  return sorted;
}

void Relate(std::vector<PlotEvent>& events, const Tally& tally, int accounts) {
  for (size_t b = 0; b < events.size(); ++b) {
    PlotEvent& then = events[b];
    then.share = static_cast<double>(tally.Told(b)) / accounts;
    then.optional = then.share < kUsualShare;
    for (size_t a = 0; a < b; ++a) {
      PlotEvent& first = events[a];
      if (Excludes(tally.Told(a), tally.Told(b), tally.Both(a, b), accounts)) {
        first.excludes[b] = then.excludes[a] = true;
        if (then.earlier[a]) first.optional = then.conditional = true;
      }
      const double along = static_cast<double>(tally.First(a, b)) / tally.Told(b);
      then.needs[a] = then.share < kUsualShare && then.earlier[a] && tally.First(a, b) >= 3 &&
                      along >= std::max(kNeededShare, kNeededLift * first.share);
    }
  }
}

std::vector<std::string> ActorsOf(const Event& event, const std::vector<Clause>& clauses,
                                  const Dictionary& dictionary) {
  std::vector<std::string> actors = CommonWords(event, clauses, &Clause::doers, 0.4);
  if (!actors.empty()) return actors;
  for (const std::string& noun : CommonWords(event, clauses, &Clause::subjects, 0.3)) {
    if (dictionary.IsKindOf(noun, 1, {"person", "animal", "personnel", "people"})) return {noun};
  }
  return {};
}

// PDDL's letters only.
std::string IdOf(const PlotEvent& event, const Clause& clause) {
  std::string id;
  for (const std::vector<std::string>& words :
       {event.actors.empty() ? clause.subjects : event.actors,
        {clause.verb + (clause.particle.empty() ? "" : "-" + clause.particle)},
        clause.nouns.empty() ? clause.names : std::vector{clause.nouns.back()}}) {
    std::string word = words.empty() ? "" : words.front();
    std::erase_if(word, [](char c) { return !absl::ascii_islower(c) && c != '-'; });
    if (!word.empty()) absl::StrAppend(&id, id.empty() ? "" : "-", word);
  }
  return id.find('-') == std::string::npos ? "event-" + id : id;
}

// People type "Sally sat down ." and leave out the full stop.
std::string AsSentence(const Clause& clause) {
  const std::string sentence =
      Capitalised(absl::StrReplaceAll(clause.recast.empty() ? clause.sentence->text : clause.recast,
                                      {{" .", "."}, {" ,", ","}, {" 's", "'s"}}));
  return absl::ascii_isalnum(sentence.back()) ? sentence + "." : sentence;
}

}  // namespace

std::vector<std::string> CommonWords(const Event& event, const std::vector<Clause>& clauses,
                                     std::vector<std::string> Clause::* field, double share) {
  std::map<std::string, int> counts;
  for (const int clause : event.clauses) {
    const std::vector<std::string>& words = clauses[clause].*field;
    for (const std::string& word : std::set(words.begin(), words.end())) ++counts[word];
  }
  std::vector<std::string> common;
  for (const auto& [word, count] : counts) {
    if (count >= share * event.clauses.size()) common.push_back(word);
  }
  std::ranges::stable_sort(common, std::greater(), [&](auto& word) { return counts[word]; });
  return common;
}

PlotGraph LearnGraph(const std::vector<Event>& events, const std::vector<Clause>& clauses,
                     const Dictionary& dictionary) {
  PlotGraph graph;
  std::map<std::string, size_t> deeds;
  std::map<std::string, int> ids;
  for (const Event& found : events) {
    PlotEvent& event = graph.events.emplace_back(PlotEvent{found});
    for (const int i : event.clauses) event.moment += clauses[i].moment / event.clauses.size();
    const std::string typical = AsSentence(clauses[event.typical]);
    if (event.label.empty()) event.label = typical;
    event.is_renamed = event.label != typical;
    event.actors = ActorsOf(event, clauses, dictionary);
    for (const std::string& actor : event.actors) deeds[actor] += event.clauses.size();
    event.id = IdOf(event, clauses[event.typical]);
    if (const int count = ++ids[event.id]; count > 1 || event.id.ends_with("-")) {
      absl::StrAppend(&event.id, event.id.ends_with("-") ? "" : "-", count);
    }
  }
  for (const auto& [name, count] : deeds) graph.characters.push_back(name);
  std::ranges::stable_sort(graph.characters, std::greater(), [&](auto& c) { return deeds[c]; });

  Order(graph.events, Tally(graph.events, clauses));
  graph.events = InOrder(graph.events);
  Relate(graph.events, Tally(graph.events, clauses), clauses.back().account + 1);
  return graph;
}

std::vector<int> Tell(const PlotGraph& graph, Random& random) {
  // Events wait their turn at about their usual moment.
  constexpr double kJitter = 0.06;
  const std::vector<PlotEvent>& events = graph.events;
  std::vector<double> moments;
  for (const PlotEvent& event : events) {
    moments.push_back(event.moment + random.Uniform(-kJitter, kJitter));
  }
  std::vector<int> story;
  EventSet done;
  for (EventSet past; past.count() < events.size();) {
    int next = -1;
    for (int e = 0; e < std::ssize(events); ++e) {
      if (past[e] || (events[e].earlier & ~past).any()) continue;
      if (next < 0 || moments[e] < moments[next]) next = e;
    }
    past.set(next);
    const PlotEvent& event = events[next];
    // One whose needs are met is as likely as it is among the accounts that have those.
    double chance = event.optional ? event.share : 1;
    for (int e = 0; e < next; ++e) {
      if (event.needs[e]) chance = std::max(chance, event.share / events[e].share);
    }
    if ((event.excludes & done).any() || (event.needs & ~done).any() || !random.Chance(chance)) {
      continue;
    }
    done.set(next);
    story.push_back(next);
  }
  return story;
}

v1::Plot PlotMessage(const PlotGraph& graph, const std::vector<Clause>& clauses) {
  v1::Plot plot;
  plot.set_format(1);
  plot.mutable_characters()->Add(graph.characters.begin(), graph.characters.end());
  for (size_t b = 0; b < graph.events.size(); ++b) {
    const PlotEvent& event = graph.events[b];
    v1::Plot::Event& written = *plot.add_events();
    written.set_id(event.id);
    written.set_label(event.label);
    for (const int clause : event.clauses) written.add_sentences(clauses[clause].sentence->number);
    written.set_share(std::round(event.share * 1000) / 1000);
    written.set_optional(event.optional);
    written.set_conditional(event.conditional);
    written.mutable_actors()->Add(event.actors.begin(), event.actors.end());
    EventSet implied;
    for (size_t a = 0; a < b; ++a) {
      if (event.earlier[a]) implied |= graph.events[a].earlier;
    }
    for (size_t a = 0; a < b; ++a) {
      const std::string& other = graph.events[a].id;
      if (event.needs[a]) written.add_needs(other);
      if (event.earlier[a] && !implied[a]) {
        v1::Plot::Ordering& ordering = *plot.add_before();
        ordering.set_first(other);
        ordering.set_then(event.id);
      }
      if (event.excludes[a]) {
        v1::Plot::Exclusion& exclusion = *plot.add_exclusive();
        exclusion.set_one(other);
        exclusion.set_other(event.id);
      }
    }
  }
  return plot;
}

std::string Draw(const v1::Plot& plot) {
  const auto quoted = [](const std::string& text) {
    return '"' + absl::StrReplaceAll(text, {{"\\", "\\\\"}, {"\"", "\\\""}, {"&", "&amp;"}}) + '"';
  };
  std::string dot =
      "digraph plot {\n  node [shape=box, fontname=Helvetica];\n  edge [color=gray50];\n";
  for (const v1::Plot::Event& event : plot.events()) {
    absl::StrAppend(&dot, "  ", quoted(event.id()), " [label=", quoted(event.label()),
                    event.share() < kUsualShare ? ", fontsize=10" : ", fontsize=16",
                    event.optional() ? ", style=dashed" : ", style=filled, fillcolor=wheat",
                    event.conditional() ? ", peripheries=2" : "", "];\n");
  }
  for (const v1::Plot::Ordering& pair : plot.before()) {
    absl::StrAppend(&dot, "  ", quoted(pair.first()), " -> ", quoted(pair.then()), ";\n");
  }
  for (const v1::Plot::Exclusion& pair : plot.exclusive()) {
    absl::StrAppend(&dot, "  ", quoted(pair.one()), " -> ", quoted(pair.other()),
                    " [dir=none, style=dotted, color=red, constraint=false];\n");
  }
  return dot + "}\n";
}

}  // namespace diorama::mediator::learning
