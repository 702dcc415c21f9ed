// Prompts, facts, ConceptNet's forms, WordNet's files, and what they are compiled into.
#include "common/facts/facts.h"
#include "common/utf8.h"
#include "platform/blobs/content_hash.h"
#include "platform/config/bundle.h"
#include "platform/knowledge/manifest.h"
#include "platform/store/editions.h"
#include "platform/store/sqlite_store.h"
#include "services/expander/edges/edge_table.h"
#include "services/expander/handler.h"
#include "services/expander/import/edge_rows.h"
#include "services/expander/import/line_reader.h"
#include "services/expander/prompt/prompt.h"
#include "services/expander/wordnet/landmarks.h"
#include "tests/fuzz/target.h"
#include "tests/support/scratch_folder.h"

namespace diorama::fuzz {
namespace {

using expander::Edge;
using expander::EdgeTable;
using expander::EdgeTableBuilder;

const expander::Handler& Expander() {
  static const ScratchFolder home;
  static const auto handler = expander::Handler::Open(home.AsHome()).value();
  return *handler;
}

bool RunPrompt(const std::string& bytes) {
  const std::string text = DecodeText(bytes);
  const expander::Prompt prompt = expander::ParsePrompt(text, Expander().lexicon());
  for (const std::string& word : prompt.ignored_words) Require(IsUtf8(word), word);
  for (const auto& wanted : prompt.wishes.with) Require(IsUtf8(wanted.name), wanted.name);
  for (const expander::Passage& passage : prompt.passages) {
    Require(passage.start <= passage.end && text.find(passage.text) != std::string::npos,
            passage.text);
  }
  return Accepted(expander::CheckWishes(prompt.wishes));
}

// The same, and on to the room's things.
bool RunExpand(const std::string& bytes) {
  v1::ExpandRequest request;
  request.set_prompt(DecodeText(bytes));
  request.set_seed(1);
  const absl::StatusOr<v1::ExpandReply> reply = Expander().Expand(request);
  if (!Accepted(reply.status())) return false;
  // Protobuf refuses text that is not UTF-8.
  Require(v1::ExpandReply().ParseFromString(reply->SerializeAsString()));
  return true;
}

bool RunFacts(const std::string& bytes) {
  const std::vector<std::string> pieces = Pieces(DecodeText(bytes), 1);
  std::vector<facts::File> files = {{"a.facts", pieces[0]}};
  if (pieces.size() > 1) files.push_back({"b.facts", pieces[1], /*amends=*/true});
  const absl::StatusOr<facts::Facts> facts = facts::Facts::Read(files);
  if (!Accepted(facts.status(), ".facts:")) return false;
  const facts::Place place = facts->DescribePlace({"den"});
  for (const char* name : {"desk", "stool", "seat"}) {
    facts->DescribeThing({name}, place);
    facts->ExampleOf(name);
  }
  return true;
}

bool RunWordNet(const std::string& bytes) {
  const std::vector<std::string> pieces = Pieces(bytes, 4);
  const WordNet wordnet({pieces[0], pieces[1], pieces[2]});
  wordnet.Singulars("desks");
  for (const Sense sense : wordnet.Senses("desk")) {
    Require(!wordnet.Names(sense).empty());
    wordnet.Gloss(sense);
    wordnet.Ancestors(sense);
    wordnet.Parts(sense);
    wordnet.IsArtifact(sense);
  }
  static const facts::Facts facts =
      facts::Facts::Read({{"a.facts", "format: 1\nsource: a\nthing: desk\n"}}).value();
  return Accepted(
      expander::Landmarks::Read({"a.senses", DecodeText(pieces[3])}, facts, wordnet).status(),
      "a.senses");
}

std::string Rebuilt(const EdgeTable& table) {
  EdgeTableBuilder builder;
  table.ForEach([&](const Edge& edge) { Require(builder.Add(edge).ok()); });
  return std::move(builder).Finish();
}

bool RunEdges(const std::string& bytes) {
  expander::AssertionSink sink;
  Accepted(expander::ReadApiReply(DecodeText(bytes), sink).status());
  expander::LineReader reader = expander::LineReader::Open(AsFile("edges.csv", bytes)).value();
  expander::EdgeRowReader rows;
  for (absl::string_view line; reader.Next(line).value_or(false);) {
    if (line.empty()) continue;
    Accepted(expander::ReadDumpLine(line, sink));
    Accepted(rows.Read(line, reader.line_ended(), sink));
  }
  const std::string compiled = std::move(sink.builder).Finish();
  const EdgeTable table = EdgeTable::Open(compiled).value();
  table.ForEach([](const Edge& edge) {
    Require(edge.weight > 0 && IsUtf8(std::string(edge.start) + " " + std::string(edge.end)));
  });
  Require(Rebuilt(table) == compiled);
  return table.size() > 0;
}

std::vector<std::string> MakeEdgeTables() {
  EdgeTableBuilder builder;
  for (const char* thing : {"desk", "stool", "lamp"}) {
    Require(builder.Add({.start = thing, .end = "den"}).ok());
  }
  return {std::move(builder).Finish()};
}

bool RunEdgeTable(const std::string& bytes) {
  const absl::StatusOr<EdgeTable> table = EdgeTable::Open(bytes);
  if (!Accepted(table.status())) return false;
  std::vector<Edge> edges;
  table->Find(expander::Link::kAtLocation, EdgeTable::kTo, "den", edges);
  table->ForEach([&](const Edge& edge) { edges.push_back(edge); });
  for (const Edge& edge : edges) Require(IsUtf8(DecodeText(std::string(edge.start))));
  return true;
}

bool RunKnowledgeManifest(const std::string& bytes) {
  const std::shared_ptr<Store> store = MakeSqliteStore(":memory:");
  Require(CommitEdition(*store, kKnowledgeManifestKey, {}, bytes).value());
  return Accepted(ReadKnowledgeManifest(*store).status());
}

bool RunBundleIndex(const std::string& bytes) {
  const auto read = [](const std::string& text) {
    return ReadBundleIndex(std::filesystem::path(AsFile(kBundleIndexFile, text)).parent_path());
  };
  Accepted(read(bytes).status());
  // No fuzzer would find the last line.
  return Accepted(read(bytes + "end " + ContentHash(bytes) + "\n").status());
}

}  // namespace

Targets KnowledgeTargets() {
  return {{"prompt", RunPrompt},
          {"expand", RunExpand},
          {"facts", RunFacts},
          {"wordnet", RunWordNet},
          {"edges", RunEdges},
          {"edge_table", RunEdgeTable, MakeEdgeTables},
          {"knowledge_manifest", RunKnowledgeManifest},
          {"bundle", RunBundleIndex}};
}

}  // namespace diorama::fuzz
