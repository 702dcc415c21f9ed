// PDDL and plans as they arrive from chats, web pages, mail and word processors.
#include <string>
#include <vector>

#include "absl/strings/str_cat.h"
#include "absl/strings/str_replace.h"
#include "absl/strings/str_split.h"
#include "gmock/gmock.h"
#include "gtest/gtest.h"
#include "services/mediator/pddl/reader.h"
#include "services/mediator/pddl/syntax.h"

namespace diorama::pddl {
namespace {

using ::testing::HasSubstr;

const std::string kDomain = R"((define (domain tea)
  (:types kettle)
  (:predicates (cold ?k - kettle) (is_hot ?k - kettle))

  (:action fill-up :parameters (?k - kettle) ; first
    :precondition (cold ?k) :effect (and (is_hot ?k) (not (cold ?k)))))
)";
const std::string kProblem =
    "(define (problem p) (:domain tea) (:objects pot - kettle) (:goal (is_hot pot)))\n";

// As it is written back, or the error.
std::string Read(const std::string& domain, const std::string& problem = kProblem) {
  const auto reading = ReadTask({"d", domain}, {"p", problem}, {.strict = true});
  if (!reading.ok()) return std::string(reading.status().message());
  return DomainText(reading->task.domain) + ProblemText(reading->task);
}

std::string With(const char* plain, const char* pasted) {
  return absl::StrReplaceAll(kDomain, {{plain, pasted}});
}

std::string Numbered(int number, const char* mark) {
  std::string text;
  for (const auto line : absl::StrSplit(kDomain, '\n')) {
    absl::StrAppend(&text, " ", number++, mark, line, "\n");
  }
  return text;
}

TEST(PastedPddl, ReadsLikeTheCleanFile) {
  const std::string clean = Read(kDomain);
  ASSERT_THAT(clean, HasSubstr("(:action fill-up"));
  for (const std::string& pasted : std::vector<std::string>{
           "```pddl\n" + kDomain + "```",
           "~~~\r\n" + kDomain + "~~~\r\n",
           kDomain + "```\n",
           "```" + kDomain + "```",
           "`" + kDomain + "`",
           "lisp\nCopy code\n" + kDomain,
           "Sure! Here it is (in STRIPS): " + kDomain + "\n1) It has one action; enjoy.",
           "It starts with `(define (domain x))`:\n```\n" + kDomain + "```\n(Note: untested.)",
           "<pre><code>" + With("  ", "&nbsp;&nbsp;") + "</code></pre>",
           With("\n", "<br>\n"),
           "> " + With("\n", "\n> "),
           Numbered(1, "\t"),
           Numbered(8, ". "),
           Numbered(1, ": "),
           With(" - ", " \u2013 "),
           With("-", "\u2212"),
           With("fi", "\ufb01"),
           With("_", "\\_"),
           With(" ", "\u00a0"),
           With("(", "\u200b("),
           With("\n", "\v"),
           With("(", "\uff08")}) {
    EXPECT_EQ(Read(pasted), clean) << pasted;
  }
}

TEST(PastedPddl, AWholeReplyServesAsBothFiles) {
  const std::string reply = "## Domain\n```lisp\n" + kDomain + "```\n**Problem:**\n```lisp\n" +
                            kProblem + "```\nThe plan is:\n```\n(fill-up pot)\n```\n";
  EXPECT_EQ(Read(reply, reply), Read(kDomain));
}

TEST(PastedPddl, AMistakeKeepsItsLineAndIsNotTakenForProse) {
  EXPECT_THAT(Read("Here:\n```\n" + With("(cold ?k) :e", "(colt ?k) :e") + "```"),
              HasSubstr("d:8:20: the predicate \"colt\""));
  EXPECT_THAT(Read("```\n" + With("?k)))))", "?k))))") + "```\n1) Done"),
              HasSubstr("never closed"));
  EXPECT_THAT(Read("```\n" + kDomain + "(:action pour)\n```"), HasSubstr("after the end"));
  EXPECT_THAT(Read("{\\rtf1\\ansi " + kDomain + "}"), HasSubstr("save it as plain text"));
}

std::string Steps(const std::string& plan) {
  const auto steps = ReadPlan({"plan", plan});
  if (!steps.ok()) return std::string(steps.status().message());
  std::string text;
  for (const Step& step : *steps) text += ToText(step);
  return text;
}

TEST(PastedPlan, ReadsLikeTheCleanFile) {
  for (const char* pasted :
       {"The plan (2 steps) is\n```lisp\n(go-to a)\n(go-to b)\n```\nThen (go-to c) is open",
        "Here it is (shortest):\n1. (go-to a)\n2) (go-to b)\nThat reaches the goal.",
        "# Plan\n- `(go-to a)` \u2013 first\n* `(go-to b)`", "(go-to a), (go-to b)\n```",
        "**Step 1:** (go\u2011to a)\n\u2022\t(go-to\u00a0b)",
        "0.000: (GO-TO A) [1]\n1: (go-to b)"}) {
    EXPECT_EQ(Steps(pasted), "(go-to a)(go-to b)") << pasted;
  }
}

TEST(PastedPlan, AStepIsNeverTakenForProse) {
  EXPECT_THAT(Steps("(go-to a)\ngo-to b\n"), HasSubstr("plan:2:1: expected a step"));
  EXPECT_THAT(Steps("(go-to a)\nAnd then (go-to b).\n"), HasSubstr("plan:2:1: expected a step"));
  EXPECT_THAT(Steps("There is no plan."), HasSubstr("expected a step"));
}

}  // namespace
}  // namespace diorama::pddl
