import { useEffect } from "react";
import { Link, NavLink, Outlet, useLoaderData } from "react-router";

export function Layout() {
  return (
    <>
      <nav>
        <NavLink to="/">Home</NavLink>
        <NavLink to="/articles">Articles</NavLink>
        <NavLink to="/about">About</NavLink>
        <NavLink to="/help">Help</NavLink>
      </nav>
      <main>
        <Outlet />
      </main>
    </>
  );
}

export function Page({ title, children }) {
  useEffect(() => {
    document.title = `${title} | Field Notes`;
  }, [title]);
  return (
    <>
      <h1>{title}</h1>
      {children}
    </>
  );
}

function Links({ links }) {
  return (
    <ul>
      {links.map(({ to, label }) => (
        <li key={to}>
          <Link to={to}>{label}</Link>
        </li>
      ))}
    </ul>
  );
}

export function Loading() {
  return <p>Loading…</p>;
}

export function Home() {
  return (
    <Page title="Welcome">
      <p>Notes on the plants, birds and weather of one valley, written down as they happen.</p>
    </Page>
  );
}

export function Articles() {
  return (
    <Page title="Latest articles">
      <Links links={useLoaderData()} />
    </Page>
  );
}

export function Article() {
  const { title, text, links } = useLoaderData();
  return (
    <Page title={title}>
      <p>{text}</p>
      <Links links={links} />
    </Page>
  );
}

export function Faq() {
  return (
    <Page title="Common questions">
      <p>You may copy any note for teaching, as long as you say where it came from.</p>
      <Link to="/help/contact">Ask another question</Link>
    </Page>
  );
}

export function Contact() {
  return (
    <Page title="Contact">
      <p>Leave a letter at the mill, or find us at the market on any Saturday morning.</p>
    </Page>
  );
}

export function NotFound() {
  return (
    <Page title="Page not found">
      <p>Sorry, there is nothing at this address.</p>
    </Page>
  );
}
