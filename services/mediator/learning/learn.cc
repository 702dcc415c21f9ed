#include "services/mediator/learning/learn.h"

#include <algorithm>
#include <map>
#include <utility>

#include "absl/strings/ascii.h"
#include "common/status.h"
#include "common/utf8.h"
#include "common/words.h"
#include "services/mediator/learning/plot_story.h"

namespace diorama::mediator::learning {
namespace {

// Of a plot in which nobody is named.
constexpr char kNobody[] = "visitor";

// Each sentence's place in the corpus, by its number.
std::map<int, int> PlacesOfSentences(const Corpus& corpus) {
  std::map<int, int> places;
  for (const Account& account : corpus) {
    for (const Sentence& sentence : account) places.emplace(sentence.number, places.size());
  }
  return places;
}

absl::StatusOr<std::string> ChoosePlayer(const PlotGraph& graph, const std::string& asked) {
  if (asked.empty()) return graph.characters.empty() ? kNobody : graph.characters.front();
  const std::string name = NormalizeName(asked);
  if (HasName(graph.characters, name)) return name;
  return Invalid("player: ", Quoted(asked), " does nothing in this plot",
                 SuggestOrList(name, graph.characters));
}

}  // namespace

absl::StatusOr<std::vector<v1::StatedEvent>> SettleEvents(const Corpus& corpus,
                                                          const v1::LearnRequest& request) {
  const std::map<int, int> places = PlacesOfSentences(corpus);
  std::map<int, int> owners;
  for (int e = 0; e < request.events_size(); ++e) {
    const std::string& label = request.events(e).label();
    if (label.size() > kMaxLabelBytes || std::ranges::any_of(label, absl::ascii_iscntrl)) {
      return Invalid("events[", e, "].label: give one line of at most ", kMaxLabelBytes, " bytes");
    }
    for (const int number : request.events(e).sentences()) {
      if (!places.contains(number)) {
        return Invalid("events[", e, "].sentences: no sentence has the number ", number);
      }
      owners[number] = e;
    }
  }
  std::map<int, v1::StatedEvent> left;
  for (const auto& [number, e] : owners) left[e].add_sentences(number);
  if (left.size() > kMaxEvents) {
    return Invalid("events: there are over ", kMaxEvents, "; merge some of them");
  }
  std::vector<v1::StatedEvent> events;
  for (auto& [e, event] : left) {
    event.set_label(std::string(absl::StripAsciiWhitespace(request.events(e).label())));
    events.push_back(std::move(event));
  }
  return events;
}

absl::StatusOr<v1::LearntPlot> Learn(const Corpus& corpus, const std::string& title,
                                     const v1::LearnRequest& request,
                                     const Dictionary& dictionary) {
  if (request.stories() < 0 || request.stories() > kMaxTellings) {
    return Invalid("stories: give a number from 0 to ", kMaxTellings);
  }
  ASSIGN_OR_RETURN(const std::vector<v1::StatedEvent> settled, SettleEvents(corpus, request));
  const std::map<int, int> places = PlacesOfSentences(corpus);
  std::vector<Event> stated;
  for (const v1::StatedEvent& given : settled) {
    Event& event = stated.emplace_back(Event{.label = given.label()});
    for (const int number : given.sentences()) event.clauses.push_back(places.at(number));
  }
  const std::vector<Clause> clauses = ReadClauses(corpus, dictionary);
  const std::vector<Event> events = FindEvents(clauses, stated, dictionary);
  if (events.empty()) {
    return absl::NotFoundError(absl::StrCat(
        request.file(), ": no event is told twice in its ", Counted(corpus.size(), "account"),
        "; give more, with a sentence on each line and ### or a blank line between them"));
  }
  const PlotGraph graph = LearnGraph(events, clauses, dictionary);
  ASSIGN_OR_RETURN(const std::string player, ChoosePlayer(graph, request.player()));

  v1::LearntPlot learnt;
  *learnt.mutable_plot() = PlotMessage(graph, clauses);
  learnt.set_dot(Draw(learnt.plot()));
  WriteStory(graph, FindSetting(graph, clauses, dictionary), clauses, title, player, learnt);
  for (int i = 0; i < request.stories(); ++i) {
    Random random(request.seed(), i);
    v1::LearntPlot::Telling& telling = *learnt.add_stories();
    for (const int event : Tell(graph, random)) {
      telling.add_events(graph.events[event].id);
      telling.mutable_text()->append(graph.events[event].label + "\n");
    }
  }
  if (events.size() == kMaxEvents) {
    learnt.add_notes(absl::StrCat("the plot has only the ", kMaxEvents, " commonest events"));
  }
  return learnt;
}

}  // namespace diorama::mediator::learning
