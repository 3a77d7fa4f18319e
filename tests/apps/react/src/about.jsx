import { Link } from "react-router";
import { Page } from "./pages.jsx";

export function Component() {
  return (
    <Page title="About us">
      <p>We are three walkers who have kept a notebook of the valley since the flood.</p>
      <Link to="/help/contact">Write to us</Link>
    </Page>
  );
}
