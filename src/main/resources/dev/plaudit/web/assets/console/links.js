// A resource's and a user's page each have an address, so they survive Back and a reload and can be passed on.
import { h } from "../dom.js";
import { markOf } from "./marks.js";

/** @param {Api.Ref} resource */
export const resourceAddress = ({ type, id }) => `#resource?${new URLSearchParams({ type, id })}`;

/** @param {string} id */
export const userAddress = (id) => `#user?${new URLSearchParams({ id })}`;

/** @type {(resource: Api.Ref, label?: string) => HTMLElement} */
export const resourceLink = (resource, label = `${resource.type} / ${resource.id}`) =>
  link(label, resourceAddress(resource));

/** @param {string} id With a mark if they are blocked or hidden. */
export const userLink = (id) => h("span", { class: "user" }, link(id, userAddress(id)), markOf(id));

/** @type {(label: string, href: string) => HTMLElement} */
const link = (label, href) => h("a", { class: "id", href, title: label }, h("bdi", {}, label));
