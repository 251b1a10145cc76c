package org.sal.tests;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.openqa.selenium.By;
import org.openqa.selenium.ElementNotInteractableException;
import org.openqa.selenium.Keys;
import org.openqa.selenium.StaleElementReferenceException;
import org.openqa.selenium.TimeoutException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;

/** A person at the web application: finds things by what they say, and waits for them to show. */
final class Analyst {
    private final Chromium browser;

    Analyst(Chromium browser) {
        this.browser = browser;
    }

    /** Tries again while the page is changing under the work. */
    private void patiently(String what, BooleanSupplier work) {
        browser.await(what, () -> {
            try {
                return work.getAsBoolean();
            } catch (StaleElementReferenceException | ElementNotInteractableException changing) {
                return false;
            }
        });
    }

    List<WebElement> all(String selector) {
        return browser.driver.findElements(selector.startsWith("/") ? By.xpath(selector) : By.cssSelector(selector));
    }

    /** The selector is CSS, or XPath if it starts with a slash. */
    void with(String selector, Consumer<WebElement> work) {
        patiently(selector, () -> {
            Optional<WebElement> found =
                    all(selector).stream().filter(WebElement::isDisplayed).findFirst();
            found.ifPresent(work);
            return found.isPresent();
        });
    }

    String text(String selector) {
        AtomicReference<String> text = new AtomicReference<>();
        with(selector, element -> text.set(element.getText()));
        return text.get();
    }

    void sees(String... words) {
        try {
            patiently(List.of(words).toString(), () -> Stream.of(words).allMatch(text("body")::contains));
        } catch (TimeoutException never) {
            assertThat(text("body")).contains(words);
        }
    }

    void clicks(String label) {
        with(
                "//*[self::a or self::button or self::vaadin-button][normalize-space()='" + label + "']",
                WebElement::click);
    }

    void visits(String page) {
        with("//nav/a[.='" + page + "']", WebElement::click);
        with("//nav/a[@highlight][.='" + page + "']", link -> {});
    }

    private static String field(String label) {
        return "//*[label[.='" + label + "']]";
    }

    void types(String label, String text) {
        with(
                field(label) + "/*[self::input or self::textarea]",
                input -> input.sendKeys(Keys.chord(Keys.CONTROL, "a"), Keys.DELETE, text, Keys.TAB));
    }

    String typed(String label) {
        return all(field(label) + "/*[self::input or self::textarea]").get(0).getDomProperty("value");
    }

    String errorBeside(String label) {
        return text(field(label) + "/*[@slot='error-message']");
    }

    void chooses(String label, String item) {
        with(field(label) + "/vaadin-select-value-button", WebElement::click);
        with("//vaadin-select-overlay//vaadin-select-item[contains(., '" + item + "')]", WebElement::click);
        patiently(
                "the list to close", () -> all("vaadin-select-overlay").stream().noneMatch(WebElement::isDisplayed));
    }

    void drops(Path... files) {
        with("vaadin-upload", upload -> {
            WebElement input = upload.getShadowRoot().findElement(By.cssSelector("input"));
            // The button does this before it opens the dialog; the driver would add to the earlier files.
            browser.driver.executeScript("arguments[0].value = ''", input);
            input.sendKeys(Stream.of(files).map(Path::toString).collect(Collectors.joining("\n")));
        });
    }

    void presses(CharSequence key) {
        new Actions(browser.driver).sendKeys(key).perform();
    }

    void logsIn(String name, String password) {
        with("[name=name]", input -> input.sendKeys(name));
        with("[name=password]", input -> input.sendKeys(password + "\n"));
    }

    /** No error, no outside request, nothing serious for accessibility in either theme, and no scrolling sideways. */
    void findsThePageInOrder() throws IOException {
        for (String theme : List.of("dark", "light")) {
            browser.driver.executeScript("document.documentElement.setAttribute('theme', arguments[0])", theme);
            patiently(
                    "the page to rest",
                    () -> (Boolean)
                            browser.driver.executeScript(
                                    "return document.getAnimations().every(a => a.playState != 'running' || a.effect.getTiming().iterations > 1)"));
            browser.assertClean();
        }
        assertThat(
                        browser.driver.executeScript(
                                "return [...document.querySelectorAll('html, main')].every(box => box.scrollWidth <= box.clientWidth)"))
                .as("fits the width")
                .isEqualTo(true);
    }
}
