import { StrictMode } from "react";
import { createRoot } from "react-dom/client";
import { createBrowserRouter, data, Navigate } from "react-router";
import { RouterProvider } from "react-router/dom";
import { Article, Articles, Contact, Faq, Home, Layout, Loading, NotFound } from "./pages.jsx";
import "./index.css";

async function load(path) {
  const response = await fetch(`/api/${path}.json`);
  if (!response.ok) throw data("Not Found", { status: 404 });
  return response.json();
}

const router = createBrowserRouter([
  {
    path: "/",
    Component: Layout,
    HydrateFallback: Loading,
    children: [
      { index: true, Component: Home },
      { path: "about", lazy: () => import("./about.jsx") },
      { path: "articles", Component: Articles, loader: () => load("latest") },
      {
        path: "articles/:id",
        Component: Article,
        ErrorBoundary: NotFound,
        loader: ({ params }) => load(`articles/${params.id}`),
      },
      {
        path: "help",
        children: [
          { index: true, element: <Navigate to="faq" replace /> },
          { path: "faq", Component: Faq },
          { path: "contact", Component: Contact },
        ],
      },
      { path: "*", Component: NotFound },
    ],
  },
]);

createRoot(document.getElementById("root")).render(
  <StrictMode>
    <RouterProvider router={router} />
  </StrictMode>,
);
