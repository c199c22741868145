import type { AnyComponent } from "preact";
import { lazy } from "preact-iso";
import { AccountPage } from "~/account/AccountPage";
import { InvitationPage } from "~/account/InvitationPage";
import { AdminPage } from "~/admin/AdminPage";
import { BindingPage } from "~/binding/BindingPage";
import { CombinePage } from "~/combine/CombinePage";
import { FilePage } from "~/files/FilePage";
import { FilesPage } from "~/files/FilesPage";
import { ProjectPage } from "~/projects/ProjectPage";
import { ProjectsPage } from "~/projects/ProjectsPage";
import { HomePage } from "~/runs/HomePage";
import { RunPage } from "~/runs/RunPage";
import { NewRunPage } from "~/setup/NewRunPage";

/** Most of the code, so it loads after the first screen. */
export const ExplorerPage = lazy(() => import("~/explorer/ExplorerPage"));

/** A page reads its parameters with `useRoute()`. */
export const routes: { path: string; page: AnyComponent }[] = [
  { path: "/", page: HomePage },
  { path: "/new", page: NewRunPage },
  { path: "/runs/:id", page: RunPage },
  { path: "/networks/:id", page: ExplorerPage },
  { path: "/combine", page: CombinePage },
  { path: "/binding", page: BindingPage },
  { path: "/files", page: FilesPage },
  { path: "/files/:id", page: FilePage },
  { path: "/projects", page: ProjectsPage },
  { path: "/projects/:id", page: ProjectPage },
  { path: "/account", page: AccountPage },
  { path: "/invitation", page: InvitationPage },
  { path: "/admin", page: AdminPage },
];
