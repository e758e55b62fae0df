// The form in which the signer sets what hands alone do not show.

import { el, fill, keepingFocus } from "../core/dom.js";
import { report } from "../core/notices.js";
import { _ } from "../core/texts.js";
import { shortName } from "./words.js";

export function showGrammar(form, draft) {
  const { clauses, grammar, writer } = draft.message;
  showClauses(form, draft);
  const clause = getSelectedClause(form);
  const choices = grammar.choices.filter(({ source }) => clauses[clause]?.sources.includes(source));
  for (const field of form.querySelectorAll("[name]:not([name=clause])")) {
    const isScoped = clause !== null && field.name !== "style";
    const chosen = (isScoped ? choices.find((choice) => choice[field.name]) : grammar)?.[field.name] ?? "";
    if (field.type === "checkbox") field.checked = chosen;
    else if (field.type === "radio") field.checked = field.value === chosen;
    else field.value = chosen;
  }
  // Bare words have no endings for these choices to change.
  for (const part of form.querySelectorAll("[data-endings]")) part.hidden = writer === "words";
  form.hidden = writer === "typed";
  form.onsubmit = (event) => event.preventDefault();
  form.onchange = ({ target }) => {
    if (target.name === "clause") return showGrammar(form, draft);
    const value = target.type === "checkbox" ? target.checked : target.value || null;
    const change = target.name ? { [target.name]: value, clause } : { negated: value, clause: Number(target.value) };
    draft.fix(change).catch(report);
  };
}

function getSelectedClause(form) {
  return form.elements.clause.value ? Number(form.elements.clause.value) : null;
}

/** With several clauses, each has its own negation checkbox and can be selected for the other fields. */
function showClauses(form, draft) {
  const { id, clauses, language } = draft.message;
  const hasSeveral = clauses.length > 1;
  const texts = hasSeveral ? clauses.map((clause) => formatClause(draft.message, clause)) : [];
  const selected = form.dataset.id === id ? getSelectedClause(form) : null;
  form.dataset.id = id;
  const options = texts.map((text, index) => new Option(text, index, false, index === selected));
  fill(form.elements.clause, new Option(_("The whole message"), ""), options);
  const group = form.querySelector("fieldset[data-clauses]");
  const checkboxes = texts.map((text, index) => {
    const input = el("input", { type: "checkbox", value: index, "data-key": index });
    input.checked = clauses[index].negated;
    return el("label", {}, input, el("span", { lang: language }, text));
  });
  keepingFocus(group, () => fill(group, group.querySelector("legend"), checkboxes));
  for (const part of form.querySelectorAll("[data-clauses]")) part.hidden = !hasSeveral;
  form.elements.negated.closest("label").hidden = hasSeveral;
}

function formatClause({ tokens, words }, { sources }) {
  const own = tokens.filter((token) => token.sources.some((source) => sources.includes(source)));
  return (own.length ? own.map(({ text }) => text) : sources.map((source) => shortName(words[source]))).join(" ");
}
