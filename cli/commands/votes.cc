#include <iostream>
#include <map>
#include <set>
#include <utility>

#include "absl/strings/numbers.h"
#include "absl/strings/str_format.h"
#include "cli/commands/commands.h"
#include "cli/store_flags.h"
#include "cli/votes/vote_files.h"
#include "common/status.h"
#include "common/words.h"
#include "platform/knowledge/facts_files.h"
#include "services/relations/aggregation/method.h"
#include "services/relations/consensus/claim.h"
#include "services/relations/crowd/curator.h"
#include "services/relations/question_source.h"
#include "services/relations/record/vote_log.h"

namespace diorama::cli {
namespace {

constexpr int kQuestionsByDefault = 50;
constexpr int kMostQuestions = 5000;
constexpr size_t kMostUnknownNamed = 5;

void PrintRow(std::initializer_list<std::string_view> cells) {
  std::string line;
  for (const std::string_view cell : cells) AppendCell(line, cell, ',');
  line.back() = '\n';
  std::cout << line;
}

VoteFile VoteFileOf(const Arguments& arguments) {
  return {arguments.Text("VOTES"), arguments.List("--columns"),
          [](const std::string& note) { std::cerr << "note: " << note << "\n"; }};
}

absl::StatusOr<double> ReadWrongAgreement(const Arguments& arguments) {
  double chance = relations::kDefaultWrongAgreement;
  if (!arguments.Has("--wrong-agreement")) return chance;
  const std::string text = arguments.Text("--wrong-agreement");
  if (absl::SimpleAtod(text, &chance) && chance > 0 && chance < 1) return chance;
  return Invalid("--wrong-agreement takes a chance above 0 and below 1, not " + Quoted(text));
}

absl::Status AggregateVotes(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const relations::Method method,
                   relations::ReadMethod(arguments.Text("--method", "default")));
  ASSIGN_OR_RETURN(const double wrong_agreement, ReadWrongAgreement(arguments));
  ASSIGN_OR_RETURN(const LabelledTasks votes, ReadLabelledTasks(VoteFileOf(arguments)));
  RETURN_IF_ERROR(relations::CheckSize(votes.ballots, method));
  const relations::Aggregate result = AggregateBy(method, votes.ballots, wrong_agreement);
  PrintRow({"task", "label", "confidence"});
  for (size_t task = 0; const relations::Outcome& outcome : result.outcomes) {
    PrintRow({votes.tasks[task++], votes.labels[outcome.label],
              absl::StrFormat("%.4f", outcome.confidence)});
  }
  return absl::OkStatus();
}

// Such a name may be right, as scenes take names from other sources too, or it may be a slip.
void NoteUnknownNames(const std::string& kind, const facts::Catalog& catalog,
                      const std::set<std::string>& names) {
  std::vector<std::string> unknown;
  for (const std::string& name : names) {
    const std::string own = relations::OwnName(catalog, name);
    if (catalog.Find(own) == nullptr && !relations::IsShellPart(own)) unknown.push_back(own);
  }
  for (size_t i = 0; i < std::min(unknown.size(), kMostUnknownNamed); ++i) {
    std::cerr << "note: the facts know no " << kind << " " << Quoted(unknown[i])
              << DidYouMean(Suggest(unknown[i], catalog.AllNames())) << "\n";
  }
  if (unknown.size() > kMostUnknownNamed) {
    std::cerr << "note: nor " << unknown.size() - kMostUnknownNamed << " more\n";
  }
}

void NoteUnknownNames(const facts::Facts& facts, const std::vector<relations::Vote>& votes) {
  std::set<std::string> places;
  std::set<std::string> things;
  for (const relations::Vote& vote : votes) {
    places.insert(vote.place);
    things.insert(vote.subject);
    things.insert(vote.object);
  }
  NoteUnknownNames("place", facts.places(), places);
  NoteUnknownNames("thing", facts.things(), things);
}

std::string Summary(const relations::Census& census) {
  std::map<relations::State, int> counts;
  for (const auto& [place, verdicts] : census.judgement.verdicts) {
    for (const relations::Verdict& verdict : verdicts) ++counts[verdict.state];
  }
  using enum relations::State;
  std::string text = absl::StrFormat("accepted relations: %d", counts[kAccepted]);
  if (counts[kHeld] > 0) absl::StrAppendFormat(&text, ", held for review: %d", counts[kHeld]);
  if (counts[kImpossible] > 0)
    absl::StrAppendFormat(&text, ", impossible: %d", counts[kImpossible]);
  return text;
}

absl::Status ImportVotes(const Arguments& arguments) {
  ASSIGN_OR_RETURN(std::vector<relations::Vote> votes, ReadRelationVotes(VoteFileOf(arguments)));
  ASSIGN_OR_RETURN(const Environment environment, OpenStore(arguments));
  ASSIGN_OR_RETURN(const LoadedFacts loaded, CurrentFacts(environment));
  NoteUnknownNames(loaded.facts, votes);
  ASSIGN_OR_RETURN(const relations::VoteImport report,
                   relations::ImportVotes(loaded.facts, *environment.store, std::move(votes)));
  if (report.moot > 0) {
    std::cerr << "note: left out " << report.moot
              << " on two names of one thing, or on two parts of the room: they have no relation\n";
  }
  ASSIGN_OR_RETURN(const auto census, relations::Curator(loaded.facts, environment.store).Count());
  std::cerr << absl::StrFormat("new votes: %d, repeated: %d; %s\n", report.added, report.repeated,
                               Summary(*census));
  return absl::OkStatus();
}

absl::Status TrustCrowd(const Arguments& arguments) {
  bool trust = false;
  if (!absl::SimpleAtob(arguments.Text("ANSWER"), &trust)) {
    return Invalid("say yes or no, not " + Quoted(arguments.Text("ANSWER")));
  }
  ASSIGN_OR_RETURN(const Environment environment, OpenStore(arguments));
  ASSIGN_OR_RETURN(const LoadedFacts loaded, CurrentFacts(environment));
  const auto choose = [&](relations::Rules& rules, relations::ClaimsByPlace&) {
    rules.settings.trust_crowd = trust;
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(const auto census,
                   relations::Curator(loaded.facts, environment.store).Amend("settings", choose));
  std::cerr << Summary(*census) << "\n";
  return absl::OkStatus();
}

absl::Status ExportVotes(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const Environment environment, OpenStore(arguments));
  // So that a store out of reach does not look like an empty one.
  RETURN_IF_ERROR(environment.store->Length(relations::kVoteLog).status());
  const bool details = arguments.Has("--details");
  std::cout << "place,subject,object,worker,label" << (details ? ",partner,round,answer_ms" : "")
            << "\n";
  relations::LogPosition position;
  return ReadVotes(*environment.store, position, [&](const relations::Vote& vote) {
    if (details) {
      PrintRow({vote.place, vote.subject, vote.object, vote.worker, NameOf(vote.label),
                vote.partner, vote.round,
                vote.answer_ms > 0 ? std::to_string(vote.answer_ms) : ""});
    } else {
      PrintRow({vote.place, vote.subject, vote.object, vote.worker, NameOf(vote.label)});
    }
  });
}

absl::Status ListQuestions(const Arguments& arguments) {
  ASSIGN_OR_RETURN(const int64_t limit,
                   arguments.Integer("--limit", 1, kMostQuestions, kQuestionsByDefault));
  const std::string place = DecodeText(arguments.Text("PLACE"));
  ASSIGN_OR_RETURN(const Environment environment, OpenStore(arguments));
  ASSIGN_OR_RETURN(const auto source, relations::QuestionSource::Open(environment));
  ASSIGN_OR_RETURN(const std::vector<relations::Question> questions,
                   source->Next({.count = static_cast<int>(limit), .place = place}));
  PrintRow({"place", "subject", "object"});
  for (const relations::Question& question : questions) {
    PrintRow({question.place, question.subject.name, question.object.name});
  }
  return absl::OkStatus();
}

}  // namespace

Command VotesCommand() {
  const Parameter columns = {"--columns", "LIST", "The file's own headings for those, in order"};
  return {
      .name = "votes",
      .summary = "Weigh a crowd's votes, and move them in and out as CSV",
      .subcommands = {
          {.name = "aggregate",
           .summary = "Print the best label of each task, with its confidence",
           .parameters = {{"VOTES", "", "CSV with the columns task,worker,label", true},
                          columns,
                          {"--method", "NAME", "default, dawid-skene, majority or paper"},
                          {"--wrong-agreement", "P",
                           "For paper: the chance that two agree on a wrong label; 0.2"}},
           .run = AggregateVotes},
          WithStoreFlags(
              {.name = "import",
               .summary = "Add votes on where things go; the next scene heeds them",
               .parameters = {{"VOTES", "",
                               "CSV with the columns place,subject,object,worker,label", true},
                              columns},
               .run = ImportVotes}),
          WithStoreFlags(
              {.name = "export",
               .summary = "Print every vote on record, oldest first",
               .parameters = {{"--details", "", "Also each one's partner, round and time"}},
               .run = ExportVotes}),
          WithStoreFlags(
              {.name = "trust",
               .summary = "Say whether what HeartESP's players agree on enters scenes unreviewed",
               .parameters = {{"ANSWER", "", "yes or no", true}},
               .run = TrustCrowd}),
          WithStoreFlags({.name = "questions",
                          .summary = "Print the pairs of things most worth asking people about",
                          .parameters = {{.name = "PLACE",
                                          .help = "By default, one that needs answers",
                                          .many = true},
                                         {"--limit", "N", "How many; 50 by default"}},
                          .run = ListQuestions}),
      }};
}

}  // namespace diorama::cli
