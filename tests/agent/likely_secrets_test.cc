// Which values count as secrets, and how a recording masks them.

#include <re2/re2.h>

#include <random>

#include "src/agent/recording/masks.h"
#include "src/agent/recording/rebinding.h"
#include "src/base/secrets.h"
#include "tests/support/peers.h"

namespace panecheck::test {
namespace {

TEST(LikelySecretsTest, APasswordInAnyScriptIsASecretAndAPlaceholderIsNot) {
  const auto found = [](const char* value) {
    return internal::LikelySecretsIn({{"arguments", {{"password", value}}}});
  };
  for (const char* password : {"пароль", "秘密の合言葉", "!@#$%^&*", "ab****cd12"})
    EXPECT_THAT(found(password), testing::Contains(password));
  for (const char* placeholder : {"[REDACTED]", "<hidden>", "********", "●●●●●●", "${PASSWORD}"})
    EXPECT_THAT(found(placeholder), testing::IsEmpty());
}

TEST(LikelySecretsTest, AShortCodeIsASecretUnderTheNameOfAPinOrPassword) {
  const auto found = [](const char* members) {
    const auto in_text = internal::LikelySecretsIn({{"prompt", members}});
    EXPECT_EQ(internal::LikelySecretsIn({{"arguments", json::parse(members)}}), in_text) << members;
    return in_text.size();
  };
  for (const char* members :
       {R"({"pin": 4711})", R"({"newPin": "0042"})", R"({"card_cvv": 737})",
        R"({"PIN_CODE": 123456})", R"({"totp": "287082"})", R"({"password": 1234})",
        R"({"otpCode": 582913})", R"({"securityCode": "739"})", R"({"password": "ab12c"})"})
    EXPECT_EQ(found(members), 1) << members;
  for (const char* members :
       {R"({"pin": 13})", R"({"pin": "GPIO17"})", R"({"spin": 1200})", R"({"pin": true})",
        R"({"max_token": 4096})", R"({"password": null})", R"({"password": "test"})"})
    EXPECT_EQ(found(members), 0) << members;
}

TEST(LikelySecretsTest, AMessageHidesACardCodeOnlyAfterItsLabel) {
  internal::AddSecret("913");
  EXPECT_EQ(internal::Redacted(R"({"cvv": 913, "amount": 913} The security code is 913. cvc 9130)"),
            R"({"cvv": [secret], "amount": 913} The security code is [secret]. cvc 9130)");
}

TEST(LikelySecretsTest, APasswordInPlainTextIsFoundWhole) {
  EXPECT_THAT(internal::LikelySecretsIn({{"prompt", "password: ab1c-xyz9."}}),
              AllOf(Not(IsEmpty()), testing::Each("ab1c-xyz9")));
  EXPECT_THAT(internal::LikelySecretsIn({{"prompt", "(password=k9x2) Password: required"}}),
              ElementsAre("k9x2"));
}

TEST(LikelySecretsTest, AMaskedResultIsStillJsonWithoutThePinAndMatchesTheOriginal) {
  std::mt19937 random(25);  // NOLINT(cert-msc51-cpp)
  for (int round = 0; round < 300; ++round) {
    const auto pin = static_cast<int64_t>(1000 + random() % 999'000);
    const std::vector<json> values = {pin,
                                      Cat(pin),
                                      Cat("It is ", pin, "."),
                                      pin * 10 + 1,
                                      static_cast<double>(pin) + 0.5,
                                      Cat(pin, "-03"),
                                      json::array({pin, pin}),
                                      Cat("a \"", pin, "\" {b}"),
                                      nullptr};
    json result = {{"pin", values[random() % 2]}};
    for (const char* name : {"a", "b", "z"}) result[name] = values[random() % values.size()];
    json step = {{"arguments", {{"pin", pin}}}};
    step["result"]["content"][0]["text"] = result.dump(random() % 2 == 0 ? -1 : 1);
    std::vector<json> steps = {step};
    internal::HideLikelySecrets(steps);

    const std::string text = steps[0]["result"]["content"][0]["text"];
    EXPECT_FALSE(RE2::PartialMatch(text, Cat(R"(\b)", pin, R"(\b(?:$|[^.-]|[.-]\D))"))) << text;
    ASSERT_TRUE(json::accept(text)) << text;
    internal::Rebinder rebinder;
    EXPECT_TRUE(rebinder.Matches(steps[0]["arguments"], step["arguments"]));
    EXPECT_TRUE(rebinder.Learn("tool", json::parse(text), result)) << text;
  }
}

}  // namespace
}  // namespace panecheck::test
