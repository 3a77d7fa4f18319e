import { Router } from "@lit-labs/router";
import { html, LitElement } from "lit";
import { until } from "lit/directives/until.js";

const load = async (path) => (await fetch(`/api/${path}.json`)).json();

const list = (links) =>
  html`<ul>
    ${links.map(({ to, label }) => html`<li><a href=${to}>${label}</a></li>`)}
  </ul>`;

const recipe = ({ title, text, links }) =>
  html`<h1>${title}</h1>
    <p>${text}</p>
    ${list(links)}`;

const loading = html`<p>Loading…</p>`;

class RecipeMenu extends LitElement {
  static shadowRootOptions = { ...LitElement.shadowRootOptions, mode: "closed" };

  render() {
    return html`<nav>
      <a href="/">Home</a> <a href="/recipes">Recipes</a> <a href="/about">About</a>
    </nav>`;
  }
}
customElements.define("recipe-menu", RecipeMenu);

class RecipeApp extends LitElement {
  router = new Router(
    this,
    [
      {
        path: "/",
        render: () =>
          html`<h1>Recipe Box</h1>
            <p>What we cook at home, week after week.</p>`,
      },
      {
        path: "/about",
        render: () =>
          html`<h1>About the box</h1>
            <p>It began as a tin of cards on a kitchen shelf.</p>`,
      },
      {
        path: "/recipes",
        render: () =>
          html`<h1>New recipes</h1>
            ${until(load("latest").then(list), loading)}`,
      },
      {
        path: "/recipes/:id",
        render: ({ id }) => until(load(`recipes/${id}`).then(recipe), loading),
      },
    ],
    { fallback: { render: () => html`<h1>Page not found</h1>` } },
  );

  render() {
    return html`<recipe-menu></recipe-menu>
      <main>${this.router.outlet()}</main>`;
  }
}
customElements.define("recipe-app", RecipeApp);
