#include "services/mediator/learning/handler.h"

#include <algorithm>
#include <functional>
#include <optional>
#include <set>
#include <utility>

#include "absl/strings/ascii.h"
#include "common/text_length.h"
#include "common/utf8.h"
#include "common/words.h"
#include "platform/blobs/content_hash.h"
#include "platform/rpc/binding.h"
#include "services/mediator/learning/learn.h"

namespace diorama::mediator::learning {
namespace {

constexpr char kListKey[] = "plots/topics";
constexpr int kMaxTopics = 200;
constexpr size_t kMaxInstructionBytes = 2000;
constexpr size_t kMaxKeyBytes = 200;
constexpr int kLeastSentences = 3;
constexpr size_t kMaxAccountBytes = 8000;
constexpr size_t kIdLength = 16;
constexpr int kMostAttempts = 50;

std::string KeyOf(const std::string& id) { return "plots/topic/" + id; }

// The list and one topic, as of one moment.
struct Records {
  v1::ListTopicsReply list;
  std::optional<v1::StoredTopic> topic;
};

absl::StatusOr<Records> DecodeRecords(const Store::Values& values) {
  Records records;
  constexpr absl::StatusCode kDamaged = absl::StatusCode::kDataLoss;
  ASSIGN_OR_RETURN(records.list, Decode<v1::ListTopicsReply>(values[0].value_or(""), kDamaged));
  if (values[1]) {
    ASSIGN_OR_RETURN(records.topic, Decode<v1::StoredTopic>(*values[1], kDamaged));
  }
  return records;
}

absl::Status CheckIsOpen(const Records& records, const std::string& id) {
  if (records.topic) return absl::OkStatus();
  return absl::NotFoundError("there is no topic " + Quoted(id) + "; GET /v1/topics lists them");
}

// Lets `change` alter, make or remove a topic, and keeps the list in step.
absl::StatusOr<Records> Update(Store& store, const std::string& id,
                               const std::function<absl::Status(Records&)>& change) {
  for (int attempt = 0; attempt < kMostAttempts; ++attempt) {
    ASSIGN_OR_RETURN(const Store::Values values, store.GetMany({kListKey, KeyOf(id)}));
    ASSIGN_OR_RETURN(Records records, DecodeRecords(values));
    RETURN_IF_ERROR(change(records));
    auto& topics = *records.list.mutable_topics();
    const auto listed = std::ranges::find(topics, id, &v1::Topic::id);
    Change commit;
    commit.Expect(kListKey, values[0]).Expect(KeyOf(id), values[1]);
    if (records.topic) {
      records.topic->mutable_topic()->set_accounts(records.topic->accounts_size());
      (listed == topics.end() ? *topics.Add() : *listed) = records.topic->topic();
      commit.Put(KeyOf(id), records.topic->SerializeAsString());
    } else {
      if (listed != topics.end()) topics.erase(listed);
      commit.Delete(KeyOf(id));
    }
    ASSIGN_OR_RETURN(const bool done,
                     store.Commit(commit.Put(kListKey, records.list.SerializeAsString())));
    if (done) return records;
  }
  return absl::ResourceExhaustedError("too many are changing the topics at once; try again");
}

Corpus CorpusOf(const v1::StoredTopic& topic) {
  Corpus corpus;
  for (const v1::Account& account : topic.accounts()) {
    corpus.emplace_back();
    for (const auto& sentence : account.sentences()) {
      corpus.back().push_back({sentence.number(), sentence.text()});
    }
  }
  return corpus;
}

void Append(const Account& account, const std::string& key, v1::StoredTopic& topic) {
  v1::Account& stored = *topic.add_accounts();
  stored.set_idempotency_key(key);
  for (const Sentence& sentence : account) {
    v1::Account::Sentence& added = *stored.add_sentences();
    added.set_number(topic.next_number());
    added.set_text(sentence.text);
    topic.set_next_number(topic.next_number() + 1);
  }
}

absl::StatusOr<v1::TopicPlot> PlotOf(const v1::StoredTopic& topic, const v1::TopicRequest& asked,
                                     const std::filesystem::path& wordnet) {
  v1::TopicPlot reply;
  *reply.mutable_topic() = topic.topic();
  *reply.mutable_accounts() = topic.accounts();
  for (v1::Account& account : *reply.mutable_accounts()) account.clear_idempotency_key();
  v1::LearnRequest request;
  *request.mutable_events() = topic.events();
  request.set_player(asked.player());
  request.set_seed(asked.seed());
  request.set_stories(1);
  ASSIGN_OR_RETURN(const Dictionary dictionary, Dictionary::Open(wordnet));
  absl::StatusOr<v1::LearntPlot> learnt =
      Learn(CorpusOf(topic), topic.topic().title(), request, dictionary);
  if (absl::IsNotFound(learnt.status())) return reply;
  ASSIGN_OR_RETURN(*reply.mutable_learnt(), std::move(learnt));
  return reply;
}

absl::Status ApplyChange(const v1::ChangeTopicRequest& request, v1::StoredTopic& topic) {
  v1::LearnRequest stated;
  if (!request.forget_events()) *stated.mutable_events() = topic.events();
  stated.mutable_events()->MergeFrom(request.events());
  // So that an error counts the request's own events.
  v1::LearnRequest added;
  *added.mutable_events() = request.events();
  const Corpus corpus = CorpusOf(topic);
  RETURN_IF_ERROR(SettleEvents(corpus, added).status());
  ASSIGN_OR_RETURN(const std::vector<v1::StatedEvent> events, SettleEvents(corpus, stated));

  const std::set<int> named(request.remove().begin(), request.remove().end());
  std::set<int> kept;
  google::protobuf::RepeatedPtrField<v1::Account> accounts;
  for (v1::Account& account : *topic.mutable_accounts()) {
    const auto is_named = [&](const auto& sentence) { return named.contains(sentence.number()); };
    if (std::ranges::any_of(account.sentences(), is_named)) continue;
    for (const auto& sentence : account.sentences()) kept.insert(sentence.number());
    accounts.Add(std::move(account));
  }
  topic.mutable_accounts()->Swap(&accounts);
  topic.clear_events();
  for (const v1::StatedEvent& event : events) {
    v1::StatedEvent left;
    left.set_label(event.label());
    for (const int number : event.sentences()) {
      if (kept.contains(number)) left.add_sentences(number);
    }
    if (!left.sentences().empty()) *topic.add_events() = std::move(left);
  }
  return absl::OkStatus();
}

}  // namespace

absl::StatusOr<v1::LearntPlot> Handler::LearnPlot(const v1::LearnRequest& request) const {
  RETURN_IF_ERROR(CheckLength("file", request.file(), 4096));
  v1::LearnRequest named = request;
  if (named.file().empty()) named.set_file("corpus");
  ASSIGN_OR_RETURN(const Corpus corpus, ReadCorpus(named.corpus(), named.file()));
  ASSIGN_OR_RETURN(const Dictionary dictionary, Dictionary::Open(wordnet));
  return Learn(corpus, NormalizeName(std::filesystem::path(named.file()).stem().string()), named,
               dictionary);
}

absl::StatusOr<v1::ListTopicsReply> Handler::ListTopics(
    const v1::ListTopicsRequest& /*request*/) const {
  ASSIGN_OR_RETURN(const std::optional<std::string> list, store->Get(kListKey));
  return Decode<v1::ListTopicsReply>(list.value_or(""), absl::StatusCode::kDataLoss);
}

absl::StatusOr<v1::Topic> Handler::AddAccount(const v1::AddAccountRequest& request) const {
  RETURN_IF_ERROR(CheckLength("text", request.text(), kMaxAccountBytes));
  RETURN_IF_ERROR(CheckLength("idempotency_key", request.idempotency_key(), kMaxKeyBytes));
  ASSIGN_OR_RETURN(const Corpus parts, ReadCorpus(request.text(), "text"));
  Account account;
  for (const Account& part : parts) account.insert(account.end(), part.begin(), part.end());
  if (account.size() < kLeastSentences || account.size() > kMaxAccountSentences) {
    return Invalid("text: tell it in ", kLeastSentences, " to ", kMaxAccountSentences,
                   " sentences, each on a line of its own");
  }
  const auto add = [&](Records& records) -> absl::Status {
    RETURN_IF_ERROR(CheckIsOpen(records, request.topic()));
    size_t sentences = account.size();
    for (const v1::Account& other : records.topic->accounts()) {
      const std::string& key = other.idempotency_key();
      if (!key.empty() && key == request.idempotency_key()) return absl::OkStatus();
      sentences += other.sentences_size();
    }
    if (sentences > kMaxSentences || records.topic->ByteSizeLong() > kMaxCorpusBytes / 2) {
      return absl::FailedPreconditionError("this topic has all the accounts that it can hold");
    }
    Append(account, request.idempotency_key(), *records.topic);
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(const Records records, Update(*store, request.topic(), add));
  return records.topic->topic();
}

absl::StatusOr<v1::Topic> Handler::OpenTopic(const v1::OpenTopicRequest& request) const {
  const std::string title(absl::StripAsciiWhitespace(request.title()));
  if (title.empty())
    return Invalid("title: say what people are to tell, such as \"A bank robbery\"");
  RETURN_IF_ERROR(CheckLength("title", title, kMaxLabelBytes));
  RETURN_IF_ERROR(CheckLength("instructions", request.instructions(), kMaxInstructionBytes));
  RETURN_IF_ERROR(CheckLength("idempotency_key", request.idempotency_key(), kMaxKeyBytes));
  ASSIGN_OR_RETURN(const Corpus corpus, ReadCorpus(request.corpus(), "corpus"));
  const std::string id = ContentHash(NormalizeName(title)).substr(0, kIdLength);
  const auto open = [&](Records& records) -> absl::Status {
    if (records.topic) {
      const std::string& key = records.topic->idempotency_key();
      if (!key.empty() && key == request.idempotency_key()) return absl::OkStatus();
      return Invalid("title: ", Quoted(title), " is open already; choose another");
    }
    if (records.list.topics_size() >= kMaxTopics) {
      return absl::FailedPreconditionError(
          absl::StrCat(kMaxTopics, " topics are open; delete one"));
    }
    v1::StoredTopic& topic = records.topic.emplace();
    topic.set_idempotency_key(request.idempotency_key());
    topic.mutable_topic()->set_id(id);
    topic.mutable_topic()->set_title(title);
    topic.mutable_topic()->set_instructions(request.instructions());
    for (const Account& account : corpus) Append(account, "", topic);
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(const Records records, Update(*store, id, open));
  return records.topic->topic();
}

absl::StatusOr<v1::TopicPlot> Handler::GetTopic(const v1::TopicRequest& request) const {
  ASSIGN_OR_RETURN(const Store::Values values, store->GetMany({kListKey, KeyOf(request.topic())}));
  ASSIGN_OR_RETURN(const Records records, DecodeRecords(values));
  RETURN_IF_ERROR(CheckIsOpen(records, request.topic()));
  return PlotOf(*records.topic, request, wordnet);
}

absl::StatusOr<v1::TopicPlot> Handler::ChangeTopic(const v1::ChangeTopicRequest& request) const {
  const auto change = [&](Records& records) -> absl::Status {
    RETURN_IF_ERROR(CheckIsOpen(records, request.topic()));
    return ApplyChange(request, *records.topic);
  };
  ASSIGN_OR_RETURN(const Records records, Update(*store, request.topic(), change));
  return PlotOf(*records.topic, {}, wordnet);
}

absl::StatusOr<v1::ListTopicsReply> Handler::DeleteTopic(const v1::TopicRequest& request) const {
  const auto remove = [](Records& records) {
    records.topic.reset();
    return absl::OkStatus();
  };
  ASSIGN_OR_RETURN(const Records records, Update(*store, request.topic(), remove));
  return records.list;
}

absl::StatusOr<Service> Bind(const Environment& environment) {
  return BindHandler<Handler>(environment, "Plots",
                              {{"LearnPlot", &Handler::LearnPlot},
                               {"ListTopics", &Handler::ListTopics},
                               {"AddAccount", &Handler::AddAccount},
                               {"OpenTopic", &Handler::OpenTopic},
                               {"GetTopic", &Handler::GetTopic},
                               {"ChangeTopic", &Handler::ChangeTopic},
                               {"DeleteTopic", &Handler::DeleteTopic}});
}

}  // namespace diorama::mediator::learning
